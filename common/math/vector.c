#include "common/math/vector.h"

static Vec3 divided(Vec3 v, double divisor) {
    return vec(v.x / divisor, v.y / divisor, v.z / divisor);
}

Vec3 vec_unit(Vec3 v) {
    double length = vec_length(v);
    return length <= SHORTEST_DIRECTION ? VEC_ZERO : divided(v, length);
}

Vec3 vec_limit(Vec3 v, double most) {
    double length = vec_length(v);
    return length <= most ? v : vec_scale(divided(v, length), most);
}

Vec3 vec_project(Vec3 v, Vec3 normal) {
    double square = vec_dot(normal, normal);
    return square == 0 ? v : vec_along(v, normal, -vec_dot(v, normal) / square);
}

Vec3 vec_approach(Vec3 from, Vec3 to, double step) {
    Vec3 gap = vec_sub(to, from);
    double distance = vec_length(gap);
    return distance <= step ? to : vec_along(from, divided(gap, distance), step);
}

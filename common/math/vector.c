#include "common/math/vector.h"

static Vec3 divided(Vec3 v, double divisor) {
    return vec(v.x / divisor, v.y / divisor, v.z / divisor);
}

Vec3 vec_normalize(Vec3 v) {
    double length = vec_length(v);
    return length <= MIN_DIRECTION_LENGTH ? VEC_ZERO : divided(v, length);
}

Vec3 vec_limit(Vec3 v, double max) {
    double length = vec_length(v);
    return length <= max ? v : vec_scale(divided(v, length), max);
}

Vec3 vec_project_plane(Vec3 v, Vec3 normal) {
    double square = vec_dot(normal, normal);
    return square == 0 ? v : vec_mul_add(v, normal, -vec_dot(v, normal) / square);
}

Vec3 vec_move_toward(Vec3 from, Vec3 to, double step) {
    Vec3 gap = vec_sub(to, from);
    double distance = vec_length(gap);
    return distance <= step ? to : vec_mul_add(from, divided(gap, distance), step);
}

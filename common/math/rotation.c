#include "common/math/rotation.h"

Vec3 vec_rotate(Vec3 v, Vec3 axis, double degrees) {
    Vec3 pole = vec_normalize(axis);
    if (vec_is_zero(pole)) return v;
    double cos_of_turn = cos_deg(degrees);
    Vec3 swung = vec_mul_add(vec_scale(v, cos_of_turn), vec_cross(pole, v), sin_deg(degrees));
    return vec_mul_add(swung, pole, vec_dot(pole, v) * (1 - cos_of_turn));
}

Basis basis_rotate(Basis basis, Vec3 axis, double degrees) {
    return (Basis){vec_rotate(basis.right, axis, degrees), vec_rotate(basis.up, axis, degrees),
                   vec_rotate(basis.forward, axis, degrees)};
}

Vec3 vec_rotate_y(Vec3 v, double degrees) {
    if (degrees == 0) return v;
    double along = cos_deg(degrees), across = sin_deg(degrees);
    return vec(v.x * along + v.z * across, v.y, v.z * along - v.x * across);
}

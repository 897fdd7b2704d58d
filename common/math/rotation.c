#include "common/math/rotation.h"

Vec3 vec_rotate(Vec3 v, Vec3 axis, double degrees) {
    Vec3 unit_axis = vec_normalize(axis);
    if (vec_is_zero(unit_axis)) return v;
    double cos_angle = cos_deg(degrees);
    Vec3 rotated = vec_mul_add(vec_scale(v, cos_angle), vec_cross(unit_axis, v), sin_deg(degrees));
    return vec_mul_add(rotated, unit_axis, vec_dot(unit_axis, v) * (1 - cos_angle));
}

Basis basis_rotate(Basis basis, Vec3 axis, double degrees) {
    return (Basis){vec_rotate(basis.right, axis, degrees), vec_rotate(basis.up, axis, degrees),
                   vec_rotate(basis.forward, axis, degrees)};
}

Vec3 vec_rotate_y(Vec3 v, double degrees) {
    if (degrees == 0) return v;
    double cos_angle = cos_deg(degrees), sin_angle = sin_deg(degrees);
    return vec(v.x * cos_angle + v.z * sin_angle, v.y, v.z * cos_angle - v.x * sin_angle);
}

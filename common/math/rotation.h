/* Rotations, in degrees. +90 about +Y takes +Z to +X, which is clockwise as seen from above. */
#pragma once

#include "common/math/angle.h"
#include "common/math/vector.h"

/* An object's local axes, in world coordinates. */
typedef struct {
    Vec3 right, up, forward;
} Basis;

#define BASIS_IDENTITY ((Basis){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

/* The axis may have any length. An axis that is too short to normalise gives no rotation. */
Vec3 vec_rotate(Vec3 v, Vec3 axis, double degrees);
Basis basis_rotate(Basis basis, Vec3 axis, double degrees);

/* Rotates about +Y, and leaves the height exactly unchanged. */
Vec3 vec_rotate_y(Vec3 v, double degrees);

static inline Vec3 basis_to_world(const Basis *basis, Vec3 local) {
    return vec_mul_add(vec_mul_add(vec_scale(basis->right, local.x), basis->up, local.y),
                       basis->forward, local.z);
}

static inline Vec3 basis_to_local(const Basis *basis, Vec3 world) {
    return vec(vec_dot(world, basis->right), vec_dot(world, basis->up),
               vec_dot(world, basis->forward));
}

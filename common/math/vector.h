/* Vectors, as plain values. Axes are left-handed: +X right, +Y up, +Z forward. */
#pragma once

#include "common/math/scalar.h"

#include <stdbool.h>

typedef struct {
    double x, y, z;
} Vec3;

#define VEC_ZERO ((Vec3){0, 0, 0})
#define VEC_UP ((Vec3){0, 1, 0})

/* A shorter vector than this has no direction. */
#define MIN_DIRECTION_LENGTH 1e-5

static inline Vec3 vec(double x, double y, double z) {
    return (Vec3){x, y, z};
}

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec3 vec_scale(Vec3 v, double factor) {
    return vec(v.x * factor, v.y * factor, v.z * factor);
}

/* Returns from + direction × amount. */
static inline Vec3 vec_mul_add(Vec3 from, Vec3 direction, double amount) {
    return vec_add(from, vec_scale(direction, amount));
}

static inline double vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec_length(Vec3 v) {
    return sqrt(vec_dot(v, v));
}

static inline double vec_distance(Vec3 a, Vec3 b) {
    return vec_length(vec_sub(a, b));
}

static inline bool vec_is_zero(Vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool vec_equal(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Returns the horizontal part of a vector. */
static inline Vec3 vec_xz(Vec3 v) {
    return vec(v.x, 0, v.z);
}

static inline Vec3 vec_min(Vec3 a, Vec3 b) {
    return vec(min_real(a.x, b.x), min_real(a.y, b.y), min_real(a.z, b.z));
}

static inline Vec3 vec_max(Vec3 a, Vec3 b) {
    return vec(max_real(a.x, b.x), max_real(a.y, b.y), max_real(a.z, b.z));
}

static inline Vec3 vec_lerp(Vec3 from, Vec3 to, double fraction) {
    return vec_mul_add(from, vec_sub(to, from), clamp(fraction, 0, 1));
}

/* Returns zero for a vector that has no direction. */
Vec3 vec_normalize(Vec3 v);

/* Shortens the vector to the length `max` if it is longer. */
Vec3 vec_limit(Vec3 v, double max);

/* Projects onto the plane with this normal. A zero normal leaves the vector unchanged. */
Vec3 vec_project_plane(Vec3 v, Vec3 normal);

/* Moves in a straight line by `step`, but never past `to`. */
Vec3 vec_move_toward(Vec3 from, Vec3 to, double step);

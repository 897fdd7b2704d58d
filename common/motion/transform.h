/* Moving, turning and scaling, and the matrices that do all three at once. These are plain values.
 */
#pragma once

#include "common/math/rotation.h"

/* A point is scaled, then turned about Z, X and Y in that order, then moved. */
typedef struct {
    Vec3 position, turn, scale;
} Transform;

/* The columns of a 4×4 matrix whose last row is 0 0 0 1. It multiplies points from the left. */
typedef struct {
    Basis axes; /* of any length, and at any angles */
    Vec3 origin;
} Affine;

#define AFFINE_IDENTITY ((Affine){BASIS_IDENTITY, VEC_ZERO})

Affine affine_from_transform(Transform transform);

/* outer × inner, which does `inner` first. */
Affine affine_multiply(Affine outer, Affine inner);
Vec3 affine_point(Affine affine, Vec3 point);
double affine_cell(Affine affine, int row, int column);

/* In degrees, how far from square the most slanted pair of its axes is. No Transform shears, but
 * one that turns inside one that scales unevenly does. */
double affine_shear(Affine affine);

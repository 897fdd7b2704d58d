/* Translation, rotation and scale, and the matrices that combine them. All are plain values. */
#pragma once

#include "common/math/rotation.h"

/* A point is scaled, then rotated about Z, X and Y in that order, and then translated. */
typedef struct {
    Vec3 position, turn, scale;
} Transform;

/* The columns of a 4×4 matrix whose last row is 0 0 0 1. It multiplies points from the left. */
typedef struct {
    Basis axes; /* of any length, and not necessarily perpendicular */
    Vec3 origin;
} Affine;

#define AFFINE_IDENTITY ((Affine){BASIS_IDENTITY, VEC_ZERO})

Affine affine_from_transform(Transform transform);

/* Returns outer × inner, which applies `inner` first. */
Affine affine_multiply(Affine outer, Affine inner);
Vec3 affine_point(Affine affine, Vec3 point);
double affine_cell(Affine affine, int row, int column);

/* Returns the most by which two of the axes differ from a right angle, in degrees. One Transform
 * never shears, but a rotation inside an uneven scale does. */
double affine_shear(Affine affine);

/* The trees and grass colours that outdoor scenes share, and the random numbers that vary them. */
#pragma once

#include "client/window/render/mesh.h"

/* A deterministic sequence of random numbers. */
typedef struct {
    uint32_t seed, drawn;
} RandomSequence;

double sequence_next(RandomSequence *sequence, double low, double high);
/* Returns a random rotation about the vertical axis, for matrix_trs. */
vec3s sequence_rotation(RandomSequence *sequence);

void nature_add_tree(MeshBuilder *model, vec3s foot, RandomSequence *sequence);

/* `chance`, from 0 to 1, varies the colour between neighbouring triangles. */
vec3s grass_colour(vec3s at, double chance);

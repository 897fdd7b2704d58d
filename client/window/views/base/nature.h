/* The trees and grass that every outdoor scene shares, and what makes each differ. */
#pragma once

#include "client/window/render/mesh.h"

/* A run of numbers that is the same on every start. */
typedef struct {
    uint32_t seed, drawn;
} RandomSequence;

double sequence_next(RandomSequence *sequence, double low, double high);
/* Degrees about the vertical, for `matrix_trs`. */
vec3s sequence_rotation(RandomSequence *sequence);

void nature_add_tree(MeshBuilder *model, vec3s foot, RandomSequence *sequence);

/* `chance`, from 0 to 1, sets a facet off from its neighbours. */
vec3s grass_colour(vec3s at, double chance);

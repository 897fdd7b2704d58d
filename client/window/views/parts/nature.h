/* The trees and grass that every outdoor scene shares, and what makes each differ. */
#pragma once

#include "client/window/render/mesh_builder.h"

/* A run of numbers that is the same on every start. */
typedef struct {
    uint32_t seed, drawn;
} Variety;

double variety_next(Variety *variety, double low, double high);
/* Degrees about the vertical, for `posed`. */
vec3s variety_turn(Variety *variety);

void nature_add_tree(Model *model, vec3s foot, Variety *variety);

/* `chance`, from 0 to 1, sets a facet off from its neighbours. */
vec3s grass_colour(vec3s at, double chance);

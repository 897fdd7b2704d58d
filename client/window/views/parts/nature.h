/* The trees and grass that every outdoor scene shares, and the dice that vary them. */
#pragma once

#include "client/window/render/model.h"

/* A run of numbers that is the same on every start. */
typedef struct {
    uint32_t seed, drawn;
} Dice;

double dice_roll(Dice *dice, double low, double high);
/* Degrees about the vertical, for `posed`. */
vec3s dice_turn(Dice *dice);

void nature_add_tree(Model *model, vec3s foot, Dice *dice);

/* `chance`, from 0 to 1, sets a facet off from its neighbours. */
vec3s grass_colour(vec3s at, double chance);

/* Works out how far a bridge's torch has burnt down, and how large it and its light then are. The
 * torch's `fuel` runs from 1, when it is new, to 0. These functions keep no state. */
#pragma once

#include "common/kinds/crossing/model/state.h"

/* The length of the part that does not burn. */
#define TORCH_HANDLE 0.8

/* `trip` is the progress of any trip, from 0 to 1. With a `max_cost`, the fuel is the part of it
 * that is left. Without one, the torch burns ever more slowly, and is never used up. */
double torch_fuel(const CrossingSpec *puzzle, const CrossingState *crossing, double trip);

/* Returns the height of the foot of the flame above that of the torch. */
static inline double torch_height(double fuel) {
    return TORCH_HANDLE + 0.08 + 1.05 * fuel;
}

/* Returns the size of the flame and its light, against those of a new torch. */
static inline double torch_brightness(double fuel) {
    return 0.48 + 0.52 * fuel;
}

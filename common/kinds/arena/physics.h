/* One tick of an arena's motion, with no rules. Bodies and then players move one at a time, each
 * swept against the others where they stand, so nothing is ever pushed into anything. */
#pragma once

#include "common/kinds/arena/arena.h"

enum { EVERY_SEAT = MAX_MOVERS };

/* Advances the arena's tick. With one seat given, the other players keep their velocities, which is
 * a client's best guess at what they will do. */
void physics_step(const ArenaSpec *spec, ArenaState *arena, uint32_t input_seat);

/* Helps tests to build levels for walkers and to play them. See also arenas.h. */
#pragma once

#include "tests/unit/support/arenas.h"

#define WALKER(keys) ARENA_OF("'walker'") "}" keys "}"
#define RIGID(keys) ARENA_OF("'rigid-walker'") "}" keys "}"

#define FORWARD ((PlayerInput){.z = AXIS_STEPS})
#define RUNNING ((PlayerInput){.z = AXIS_STEPS, .run = true})
#define STANDING ((PlayerInput){0})

/* Holds the first player's input for a number of ticks. A jump applies only to the first tick. */
void hold(Game *game, PlayerInput input, uint32_t ticks);

/* Returns a forward input with this yaw. */
PlayerInput heading(double yaw, bool runs);

/* Returns a ramp that rises from z = 3 towards +Z for 20 m. It is valid until the next call. */
const char *ramp_of(double degrees);

/* Returns stairs that begin at z = 3, with a long landing. They are valid until the next call. */
const char *stairs_of(int steps, double rise, double tread);

void tune(Game *game, const char *name, double value);

/* Walkers and their worlds, as tests write and play them. See arenas.h. */
#pragma once

#include "tests/unit/support/arenas.h"

#define WALKER(keys) ARENA_OF("'walker'") "}" keys "}"
#define RIGID(keys) ARENA_OF("'rigid-walker'") "}" keys "}"

#define FORWARD ((PlayerInput){.z = AXIS_STEPS})
#define RUNNING ((PlayerInput){.z = AXIS_STEPS, .run = true})
#define STANDING ((PlayerInput){0})

/* Steers the first player for a number of ticks. A jump is pressed on the first. */
void hold(Game *game, PlayerInput input, uint32_t ticks);

/* Forward, with this yaw. */
PlayerInput heading(double yaw, bool runs);

/* A solid whose top rises from the floor at z = 3 towards +Z, for 20 m. Valid until the next call.
 */
const char *ramp_of(double degrees);

/* Solids for a flight that begins at z = 3, with a long landing. Valid until the next call. */
const char *stairs_of(int steps, double rise, double tread);

void tune(Game *game, const char *name, double value);

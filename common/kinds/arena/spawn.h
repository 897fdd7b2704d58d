/* Puts a player or a body where it starts, or at the nearest free place on the same side of every
 * wall and doorway, at rest. */
#pragma once

#include "common/kinds/arena/broadphase.h"

void spawn(const ArenaSpec *spec, Arena *arena, Thing thing);

/* Whether a shape meets a hazard anywhere along a move. */
bool meets_hazard(const ArenaSpec *spec, Capsule shape, Vec3 move);

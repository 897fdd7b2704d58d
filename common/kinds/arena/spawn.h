/* Puts a player or a body where it starts, or at the nearest free place on the same side of every
 * wall and doorway, at rest. */
#pragma once

#include "common/kinds/arena/broadphase.h"

void arena_spawn(const ArenaSpec *spec, ArenaState *arena, Entity entity);

/* Whether a shape meets a hazard anywhere along a move. */
bool arena_meets_hazard(const ArenaSpec *spec, Capsule shape, Vec3 move);

/* Places a player or a body, at rest, where it starts. If that place is taken, it uses the nearest
 * free place on the same side of every wall and doorway. */
#pragma once

#include "common/kinds/arena/broadphase.h"

void arena_spawn(const ArenaSpec *spec, ArenaState *arena, Entity entity);

/* Returns true if a shape touches a hazard anywhere along a move. */
bool arena_hits_hazard(const ArenaSpec *spec, Capsule shape, Vec3 move);

/* Collision response: changes the velocities in the caller's ArenaState when things touch. */
#pragma once

#include "common/kinds/arena/broadphase.h"

/* `self` is a player or a body, and the normals point towards it. `count` is at most
 * MAX_CONTACTS. */
void contacts_resolve(const ArenaSpec *spec, ArenaState *arena, Entity self,
                      const Contact *contacts, size_t count);

/* Applies an impulse to a body at a point. An off-centre impulse rotates a crate. */
void body_push(const ArenaSpec *spec, ArenaState *arena, uint32_t index, Vec3 impulse, Vec3 point);

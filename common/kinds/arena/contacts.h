/* What a touch does to the velocities of the things that touch. */
#pragma once

#include "common/kinds/arena/broadphase.h"

/* `self` is a player or a body, towards which the normals point. There are up to MAX_CONTACTS. */
void contacts_resolve(const ArenaSpec *spec, ArenaState *arena, Entity self,
                      const Contact *contacts, size_t count);

/* Gives a body an impulse at a point. One that is off its centre turns a crate. */
void body_push(const ArenaSpec *spec, ArenaState *arena, uint32_t index, Vec3 impulse, Vec3 point);

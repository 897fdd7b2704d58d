/* What a touch does to the velocities of the things that touch. */
#pragma once

#include "common/arena/surroundings.h"

/* `self` is a player or a body, towards which the normals point. There are up to MAX_CONTACTS. */
void contacts_resolve(const ArenaSpec *spec, Arena *arena, Thing self, const Contact *contacts,
                      size_t count);

/* What a touch does to the velocities of the things that touch. */
#pragma once

#include "common/arena/surroundings.h"

/* `self` is a player or a body, towards which the contact's normal points. */
void contact_resolve(const ArenaSpec *spec, Arena *arena, Thing self, Contact contact);

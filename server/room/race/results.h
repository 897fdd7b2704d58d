/* Turns a race's current round into a Round, which is what is stored and exported. */
#pragma once

#include "server/room/state/room.h"

/* Describes the round that is running or has just finished. The caller frees its racers, even if
 * this returns false because memory has run out. */
bool results_of_round(const Room *room, Round *round);

/* Adds the round that has just finished to those that the room's next commit stores. */
void results_add_round(Room *room);

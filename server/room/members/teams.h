/* Assigns the players of a race to its games. Before a round, every change assigns them again: one
 * game to each team, and one to each player without a team. In a round, only its entrants play. */
#pragma once

#include "server/room/state/room.h"

/* Notifies the room of each member whose place changes, and of `changed`, which may be NULL. */
void teams_assign(Room *room, const Member *changed);

/* Counts a team's members, without its spectators. */
uint32_t teams_size(const Room *room, uint32_t team);

/* Divides all but the spectators evenly into teams of at most `size`. A size of 1 ends teams. */
void teams_form(Room *room, uint32_t size);

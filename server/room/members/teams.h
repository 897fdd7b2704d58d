/* Who races on which copy. Until a round begins, the copies are dealt afresh at every change: one
 * to each team, and one to each player without a team. From then on only its entrants play. */
#pragma once

#include "server/room/state/room.h"

/* Tells of each member whose place has changed, and of `changed` in any case; it may be NULL. */
void teams_assign(Room *room, const Member *changed);

/* How many who want to race are in a team. */
uint32_t teams_size(const Room *room, uint32_t team);

/* Puts all who want to race into teams of at most this size, as evenly as can be. 1 parts them. */
void teams_form(Room *room, uint32_t size);

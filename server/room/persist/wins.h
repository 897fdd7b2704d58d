/* A room's wins. Each is stored by the commit that announces it, and is dropped if that fails,
 * since the game then goes back to before the win. */
#pragma once

#include "server/room/state/room.h"

/* Call after a move or a step of a game that was being played. Redo is neither, so the win that it
 * brings back is not stored again. */
void wins_check(Room *room, uint32_t game);

/* Tells the players of the wins that have just been committed where they ranked. */
void wins_announce(Room *room);

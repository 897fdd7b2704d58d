/* Turns a won game into a Win, which the room's next commit stores. If that commit fails, the win
 * is dropped and the game rolls back to before it. */
#pragma once

#include "server/room/state/room.h"

/* Call after each move or step of a game that was in play. Do not call it after a redo, which
 * brings back a win that is already stored. */
void wins_check(Room *room, uint32_t game);

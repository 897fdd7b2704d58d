/* Turns a won game into a Win, with its replay, and decides whether it may be ranked. The room's
 * next commit owns the Win, and stores it. */
#pragma once

#include "server/room/state/room.h"

/* If the game is won, this adds the win to the next commit. Call it after each move or step of a
 * game that was in play, but not after a redo, which brings back a win that is already stored.
 * In a class's game, it updates the pupil's mark instead. */
void room_check_win(Room *room, uint32_t game);

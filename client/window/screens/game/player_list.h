/* The list of the room's members at the bottom right of the game screen. A race shows its standings
 * there instead. */
#pragma once

#include "client/window/screens/game/dialogs.h"

/* `first_row` holds the scroll position. The owner can open dialogs from the list. Returns its
 * frame. */
Rect player_list(GameDialogs *dialogs, ScreenContext *ctx, double width, size_t *first_row);

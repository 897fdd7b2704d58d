/* The list of the room's members, from which the owner opens the room's dialogs. */
#pragma once

#include "client/window/screens/game/dialogs.h"

/* Shows it at the bottom right, and returns its frame. `first_row` is its scroll position. */
Rect player_list(GameDialogs *dialogs, ScreenContext *ctx, double width, size_t *first_row);

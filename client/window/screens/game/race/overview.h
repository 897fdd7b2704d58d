/* The overview that a spectator sees in place of the 3D view, with a board for each game. */
#pragma once

#include "client/window/screens/game/race/race.h"

/* Call it after the cards. It lies beneath them, and covers the whole world. */
void race_overview(RaceUi *state, ScreenContext *ctx, Rect title_row, Rect bounds);

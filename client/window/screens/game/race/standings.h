/* The three displays of a race's standings: the live panel during a round, the podium sheet after
 * it, and the overview of all games that a spectator sees in place of the 3D view. */
#pragma once

#include "client/window/screens/game/race/race.h"

/* Shows the panel at the bottom right, and returns its frame. */
Rect standings_panel(RaceUi *state, ScreenContext *ctx, double width);

/* Takes the height that it needs from the top of `place`, and returns its frame. */
Rect podium_sheet(RaceUi *state, ScreenContext *ctx, Rect place);

/* The grid covers the world and lies beneath the cards, which must be shown first. */
void overview_grid(RaceUi *state, ScreenContext *ctx, Rect place);

/* Shows how to follow a game. The text grows upward from the top of `place`. */
void overview_help(ScreenContext *ctx, Rect place);

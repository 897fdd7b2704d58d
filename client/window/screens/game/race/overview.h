/* The grid of all the games of a race, which a spectator sees in place of the 3D view. */
#pragma once

#include "client/window/screens/game/race/race.h"

/* The grid covers the world and lies beneath the cards, which must be shown first. */
void overview_grid(RaceScreenState *state, ScreenContext *ctx, Rect place);

/* Shows how to follow a game. The text grows upward from the top of `place`. */
void overview_help(ScreenContext *ctx, Rect place);

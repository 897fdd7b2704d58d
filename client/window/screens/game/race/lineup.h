/* The sheet that lists the racers before a round, where the owner arranges teams and starts it. */
#pragma once

#include "client/window/screens/game/race/race.h"

/* Takes the height that it needs from the top of `place`, and returns its frame. */
Rect lineup_sheet(RaceUi *state, ScreenContext *ctx, Rect place);

/* The sheet that is shown beside the game between a race's rounds: the line-up or the podium. */
#pragma once

#include "client/window/screens/game/race/race.h"

/* Lies at the right of `bounds`, or at the bottom in an upright window. Returns its frame, which
 * has no height unless race_has_sheet. */
Rect race_sheet(RaceUi *state, ScreenContext *ctx, Rect bounds);

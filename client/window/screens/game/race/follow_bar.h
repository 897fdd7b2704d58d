/* The controls of a spectator who is watching one game of a race. */
#pragma once

#include "client/window/screens/game/race/race.h"

/* Lies at the bottom of `bounds`, and returns its frame, which has no height for anyone else. */
Rect race_follow_bar(RaceUi *state, ScreenContext *ctx, Rect bounds);

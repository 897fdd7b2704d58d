/* The live standings beside the game during a round: a short list where there is room for one, and
 * otherwise a button with your rank. Either opens to the whole list.
 *
 * Each of these lies at the top right of `bounds`, and returns its frame, which may be empty. */
#pragma once

#include "client/window/screens/game/race/race.h"

Rect race_standings(RaceUi *state, ScreenContext *ctx, Rect bounds);

/* The one button that suits the moment: your rank, the podium, or the owner's end of the round. */
Rect race_button(RaceUi *state, ScreenContext *ctx, Rect bounds);

/* The standings of a race: the live panel during a round, and the podium sheet after it. */
#pragma once

#include "client/window/screens/game/race/race.h"

/* Shows the panel at the bottom right, and returns its frame. */
Rect standings_panel(RaceScreenState *state, ScreenContext *ctx, double width);

/* Takes the height that it needs from the top of `place`, and returns its frame. */
Rect podium_sheet(RaceScreenState *state, ScreenContext *ctx, Rect place);

uint32_t standing_colour(const Standing *standing);
void standing_progress_bar(Ui *ui, Rect box, const Standing *standing);

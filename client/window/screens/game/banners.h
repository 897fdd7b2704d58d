/* The messages over a game: how it ended, that it is paused, and what has gone wrong. */
#pragma once

#include "client/window/screens/game/assist.h"
#include "client/window/screens/game/race/race.h"

enum { BANNER_WIDTH = 440, PAUSE_BAR_HEIGHT = 50 };

/* Shows the banners that apply, one beneath another from the top of `place`. */
void banners_show(AssistState *assist, RaceUi *race, ScreenContext *ctx, Rect place);

/* The bar is slim, so that a paused scene can be studied and stepped through. `repeat_ms` holds the
 * time at which a held Step button repeats, and starts as 0. */
void pause_bar(ScreenContext *ctx, Rect place, uint64_t *repeat_ms);

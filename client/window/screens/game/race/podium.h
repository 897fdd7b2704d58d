/* The results of a round that has finished, from which the owner starts the next one. */
#pragma once

#include "client/window/screens/game/race/race.h"

/* Fills a panel that the caller has begun, and then ends. */
void podium_rows(RaceUi *state, ScreenContext *ctx, Card *card);

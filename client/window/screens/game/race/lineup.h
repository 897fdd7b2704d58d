/* The list of the racers before a round, from which the owner arranges teams and starts it. */
#pragma once

#include "client/window/screens/game/race/race.h"

/* Fills a panel that the caller has begun, and then ends. */
void lineup_rows(RaceUi *state, ScreenContext *ctx, Card *card);

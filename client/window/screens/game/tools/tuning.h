/* The tuning tool: a slider or a switch for each of the scene's parameters. It keeps no state. */
#pragma once

#include "client/window/screens/shared/context.h"

/* The scene must have parameters. */
void tuning_rows(ScreenContext *ctx, Card *card);

/* The tuning panel, with a slider or a checkbox for each of the scene's parameters. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Adds rows to a card, within its `rest.height`. `heading` is the free part of the title's row. */
void tuning_rows(ScreenContext *ctx, Card *card, Rect heading, size_t *first_row);

/* The network tool: the connection's figures, added lag, and outlines where the server has each
 * body. */
#pragma once

#include "client/window/screens/game/tools/overlay.h"
#include "client/window/screens/shared/context.h"

/* The figures that the tool shows. It is a plain value that starts as all zeroes. */
typedef struct {
    NetStats stats;
    uint64_t copied_ms;
} NetworkReadings;

void network_rows(NetworkReadings *readings, ScreenContext *ctx, Card *card);
void draw_server_outlines(WorldOverlay *overlay);

/* Lag that was added and forgotten would look like a bad connection, so the second adds a row that
 * warns of it. */
bool has_added_lag(const ScreenContext *ctx);
void added_lag_row(ScreenContext *ctx, Card *card);

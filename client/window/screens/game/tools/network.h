/* The network panel: statistics of the connection, a graph of prediction errors, and a slider that
 * adds lag. */
#pragma once

#include "client/window/screens/shared/hud.h"

/* A plain value that starts as all zeroes. */
typedef struct {
    NetStats stats; /* the copy that is shown */
    uint64_t copied_ms;
} NetworkPanel;

void network_rows(NetworkPanel *panel, ScreenContext *ctx, Card *card);

/* Whether the client's netcode runs for this scene. Only then does it measure loss and can it add
 * lag. */
bool scene_uses_netcode(const Scene *scene);

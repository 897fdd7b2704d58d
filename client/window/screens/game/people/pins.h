/* Finds what lies under a point of the window, and draws a pin on each of the room's markers for a
 * few seconds. These functions keep no state. */
#pragma once

#include "client/window/screens/shared/context.h"

/* These ask the view, or else use the ground. They return false if nothing is there. */
bool pins_pick(const ScreenContext *ctx, UiPoint at, ViewPoint *point);
bool pins_locate(const ScreenContext *ctx, ViewPoint point, UiPoint *at);

void pins_draw(ScreenContext *ctx);

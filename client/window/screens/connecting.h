/* The screen that is shown while the session connects or joins a room. It has no state. */
#pragma once

#include "client/window/screens/shared/context.h"

void connecting_screen_show(ScreenContext *ctx);

/* The owner's room settings. A checkbox changes only when the server confirms the change, so the
 * dialog keeps no state. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Returns true if it was closed. */
bool room_dialog(ScreenContext *ctx);

/* Help for the scene that is open: its story, its rules, and how to play it on the device in use.
 * It keeps no state. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Shows the whole dialog. Returns true if it was closed by its button, Escape or the help key. */
bool help_dialog(ScreenContext *ctx);

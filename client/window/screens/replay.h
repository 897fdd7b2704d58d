/* The screen that plays a replay. It is shown in place of the current screen, whose state and
 * session carry on until the replay is closed. All of its own state is in the ReplayPlayer. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Returns true if the user wants to close the replay. */
bool replay_screen_show(ReplayPlayer *player, ScreenContext *ctx);

/* The screen that plays a replay, with a seek bar and playback buttons. It is shown in place of the
 * current screen, whose state and session carry on unseen until the replay is closed. All of its
 * state is in the ReplayPlayer. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Returns true if the user wants to close the replay. */
bool replay_screen_show(ReplayPlayer *player, ScreenContext *ctx);

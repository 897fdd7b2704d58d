/* The card that works a replay: the seek bar, the buttons, and their keys. */
#pragma once

#include "client/window/session/replay_player.h"
#include "client/window/ui/ui.h"

/* At the bottom of the window. Gives the frame that it took. */
Rect playback_controls(Ui *ui, ReplayPlayer *player);

/* The card that plays, pauses and seeks a replay, and the keys that do the same. Its state is the
 * ReplayPlayer's. */
#pragma once

#include "client/window/session/replay_player.h"
#include "client/window/ui/ui.h"

/* Shows the card at the bottom of `bounds`, and returns its frame. */
Rect playback_controls(Ui *ui, ReplayPlayer *player, Rect bounds);

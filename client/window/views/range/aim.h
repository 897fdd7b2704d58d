/* The player's aim: its arrow and grips, and the drags and keys that change it. The aim is the
 * RangeView's, and is not sent to the server until the player launches. */
#pragma once

#include "client/window/views/base/world_labels.h"
#include "client/window/views/range/view_state.h"

/* Sets the first aim, and sizes the arrow for a range of this length. */
void aim_init(RangeView *view, double length);
void aim_draw(const RangeView *view, const ViewFrame *frame, DrawList *list);
/* Call this before the camera's input, because a drag on the scene aims while the player can. */
void aim_handle(RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui);

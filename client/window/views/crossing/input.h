/* Turns presses, keys and buttons into a crossing's actions, and keeps track of what is
 * selected. `self` is a CrossingView. Each function returns true if it filled in `action`. */
#pragma once

#include "client/window/views/base/view.h"

bool crossing_view_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action);
bool crossing_view_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action);

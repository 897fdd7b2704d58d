/* Labels the nodes, and handles the clicks and keys that choose and change them. This is the View's
 * `handle`, and the state is the TransformsView's. */
#pragma once

#include "client/window/views/transforms/view_state.h"

bool transforms_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action);

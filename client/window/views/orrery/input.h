/* Labels the bodies, and handles the clicks and keys that choose one to follow. The state is the
 * OrreryView's. */
#pragma once

#include "client/window/views/orrery/view_state.h"

/* Moves the camera to a body, or to see them all for NO_BODY. */
void orrery_follow(OrreryView *view, uint32_t body);
bool orrery_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action);

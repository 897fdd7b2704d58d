/* Aims the camera, and draws the bodies and their trails. The state is the OrreryView's. */
#pragma once

#include "client/window/views/orrery/view_state.h"

void orrery_draw(void *self, const ViewFrame *frame, DrawList *list);

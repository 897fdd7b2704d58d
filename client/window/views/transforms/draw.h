/* Draws the nodes, and eases them towards the game's state. The state is the TransformsView's. */
#pragma once

#include "client/window/views/transforms/view_state.h"

void transforms_draw(void *self, const ViewFrame *frame, DrawList *list);

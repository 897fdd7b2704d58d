/* The buttons that choose between moving, turning and resizing, and the panel that they open, with
 * its sliders and matrices. These are hooks of the View, and the state is the TransformsView's. */
#pragma once

#include "client/window/views/transforms/view_state.h"

bool transforms_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action);
bool transforms_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action);

/* The panel's buttons and the keys share these. */
void transforms_choose(TransformsView *view, uint32_t node);
Message transforms_reset_action(const TransformsView *view);

/* The orrery's buttons, and its panel, which tells of the body that is followed and holds the
 * controls of time. These are hooks of the View, and the state is the OrreryView's. */
#pragma once

#include "client/window/views/orrery/view_state.h"

bool orrery_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action);
bool orrery_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action);

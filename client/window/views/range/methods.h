/* Shows a sandbox's three integration methods. Their balls are all in one place, so they are drawn
 * side by side, with the true parabola over the middle one. It keeps no state of its own. */
#pragma once

#include "client/window/views/base/world_labels.h"
#include "client/window/views/range/view_state.h"

void methods_draw(const RangeView *view, const ViewFrame *frame, DrawList *list);
void methods_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui);
/* Adds rows that compare the stepped flight with the true parabola. */
void methods_table(const RangeView *view, const RangeState *state, Ui *ui, Card *card);

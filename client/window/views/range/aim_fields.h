/* The fields in which the aim is typed as numbers. A good number changes the aim at once. A bad
 * text stays in its field and is explained, and the aim stays as it was. The state is the
 * RangeView's. */
#pragma once

#include "client/window/views/range/view_state.h"

/* Writes the aim into the fields. Call this as their panel opens. */
void aim_fields_reset(RangeView *view);
void aim_fields_show(RangeView *view, const RangeState *state, Ui *ui, Card *card);
/* Returns false, and moves the focus to the field, if any has a bad text. */
bool aim_fields_check(RangeView *view, Ui *ui);

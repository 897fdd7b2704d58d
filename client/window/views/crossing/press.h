/* What the mouse and the fingers do on a crossing: a tap on a figure or the boat, a drag of either,
 * and zooming and panning. The state is the view's. */
#pragma once

#include "client/window/views/crossing/view_state.h"

typedef struct {
    int pick;         /* what to move, or PICK_NOTHING */
    bool is_tap;      /* any figure of the pick's group will do */
    uint32_t landing; /* where the boat was dragged, counted from 1; or 0 */
} PressResult;

/* Figures can be dragged only if `may_drag` is set. A tap always counts, so that the server can
 * explain its refusal. */
PressResult press_handle(CrossingView *view, const ViewFrame *frame, Ui *ui, bool may_drag);
/* Returns what is pressed, or else what the mouse is over. */
int press_pointed(const CrossingView *view, const Ui *ui);

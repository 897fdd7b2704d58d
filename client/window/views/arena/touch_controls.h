/* The stick and the jump button that a player gets on a touch screen. Each takes a finger of its
 * own. TouchControls is a plain value that starts zeroed. */
#pragma once

#include "client/window/views/base/view.h"

typedef struct {
    bool is_stick_held, is_jump_held;
    Rect corner; /* what the stick covers, in fractions of the window; empty with other devices */
} TouchControls;

typedef struct {
    bool can_run, can_jump;
} Abilities;

/* Call this in each pass for a player. It draws the controls if they are wanted, and returns what
 * they ask for: x to the right and z up the screen, with a length of at most 1. */
RawInput touch_controls_show(TouchControls *touch, const ViewFrame *frame, Ui *ui, Abilities can);

/* Returns what is left of the open space beside the stick, or above it in an upright window. */
OpenSpace touch_controls_open_space(const TouchControls *touch, OpenSpace open, double aspect);

/* Whether the controls are on the screen, and if so the height of their top edge. */
bool touch_controls_are_shown(const ViewFrame *frame, const Ui *ui);
double touch_controls_top(const Ui *ui);

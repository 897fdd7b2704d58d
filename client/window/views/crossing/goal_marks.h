/* Shows who must end where, in a puzzle whose goal is not simply to take everyone to the far bank.
 * It keeps no state. */
#pragma once

#include "client/window/views/crossing/view_state.h"

/* Gives each figure that has a goal, and the boat if it has one, an arrow that points there, or a
 * tick once it has arrived. */
void goal_marks_draw(const CrossingView *view, const CrossingState *crossing, Ui *ui);

/* Puts up a sign at each landing that is a goal, with the portraits of those who must end there. A
 * sign that finds no free space is left out. */
void goal_signs_draw(const CrossingView *view, Ui *ui);

/* Fills a square with a tick if `has_arrived`, and otherwise with an arrow. `angle` is in radians,
 * clockwise from the right. */
void goal_mark_draw(Ui *ui, Rect square, bool has_arrived, double angle);

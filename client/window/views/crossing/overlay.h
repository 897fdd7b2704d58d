/* Draws the 2D labels and arrows over a crossing's 3D picture. No label overlaps another or a
 * card. It keeps no state. */
#pragma once

#include "client/window/views/crossing/view_state.h"

/* Draws the figures' tags and goals, the boat's gauge, the hint's arrows and the cause of a loss.
 */
void overlay_draw(const CrossingView *view, const ViewFrame *frame, Ui *ui, bool accepts_input);
/* Says what a press on the view's `picked` would do. */
void overlay_draw_tooltip(const CrossingView *view, const CrossingState *crossing, Ui *ui);

/* Appends a figure's name and measures, and what a press on it would do. */
void overlay_describe_figure(const CrossingView *view, const CrossingState *crossing,
                             uint32_t figure, bool with_place, Buffer *text);

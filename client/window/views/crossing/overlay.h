/* Draws the 2D labels, signs and arrows over a crossing's 3D picture. It keeps no state. */
#pragma once

#include "client/window/views/crossing/view_state.h"

enum { NAME_TAG_HEIGHT = 18 };

/* Draws each figure's badge, name, weight and pace. */
void overlay_draw_name_tags(const CrossingView *view, const ViewFrame *frame, Ui *ui);

/* Draws the boat's load beneath the boat, and returns the y at which free space begins. */
double overlay_draw_gauge(const CrossingView *view, const ViewFrame *frame, Ui *ui);

/* If there is an island, draws a sign for each landing that the boat can reach. Returns the landing
 * that was clicked, counted from 1, or 0. */
uint32_t overlay_landing_signs(const CrossingView *view, const ViewFrame *frame, Ui *ui);

/* Points at the figures that the hint moves, or at its landing once the boat is loaded. */
void overlay_draw_hint(const CrossingView *view, const ViewFrame *frame, Ui *ui);

/* Finds where the figures and the boat were last drawn, in UI units. It keeps no state. */
#pragma once

#include "client/window/views/crossing/view_state.h"

vec2s screen_point(const CrossingView *view, const Ui *ui, vec3s point);
Rect hit_box_figure(const CrossingView *view, const Ui *ui, uint32_t figure);
Rect hit_box_boat(const CrossingView *view, const Ui *ui);
/* Returns an empty rectangle if the puzzle has no bridge. */
Rect hit_box_torch(const CrossingView *view, const Ui *ui);

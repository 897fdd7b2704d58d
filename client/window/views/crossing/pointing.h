/* Converts between the window and what a player points at in a crossing: a figure, the boat, or a
 * place in terms of the river, which is the same whichever way the river runs. It keeps no state.
 * `self` is a CrossingView. */
#pragma once

#include "client/window/views/base/view.h"

bool crossing_view_point_at(const void *self, const ViewFrame *frame, const Ui *ui, vec2s at,
                            ViewPoint *point);
bool crossing_view_locate(const void *self, const ViewFrame *frame, const Ui *ui, ViewPoint point,
                          vec2s *at);

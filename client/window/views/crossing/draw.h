/* Draws a crossing in 3D, aims the camera and plays the sounds. `self` is a CrossingView. */
#pragma once

#include "client/window/views/base/view.h"

void crossing_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list);
bool crossing_view_is_acting(const void *self, const ViewFrame *frame);

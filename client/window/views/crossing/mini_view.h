/* Draws a crossing as a small 2D picture, with the near bank on the right as in the full view. */
#pragma once

#include "client/window/views/base/view.h"

void mini_view_draw(const void *self, const ClientGame *game, double ticks_since, Ui *ui, Rect box);

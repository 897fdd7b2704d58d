/* The grid tool, which draws the axes and a numbered grid on the ground, and gives the coordinates
 * of the place that is pointed at. It keeps no state. */
#pragma once

#include "client/window/screens/game/tools/overlay.h"

void grid_draw(WorldOverlay *overlay);
void grid_rows(const WorldOverlay *overlay, Card *card);

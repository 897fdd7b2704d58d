/* The arrows tool, which draws each body's velocity and acceleration, and the normal of the ground
 * under it. It keeps no state. */
#pragma once

#include "client/window/screens/game/tools/overlay.h"

void arrows_draw(WorldOverlay *overlay);
/* Adds the numbers of your own body, or else of the one nearest to the pointer. */
void arrows_rows(const WorldOverlay *overlay, Card *card);

/* Paper that falls on a game that was won. The caller owns the mesh. */
#pragma once

#include "client/window/render/draw_list.h"

Mesh confetti_build(void);

/* It falls through the region, from the top, for as long as this is called. */
void confetti_draw(const Mesh *scrap, Bounds region, double seconds_since_win, DrawList *draw_list);

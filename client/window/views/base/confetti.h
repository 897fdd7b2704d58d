/* Confetti for a game that has been won. The caller owns the mesh. */
#pragma once

#include "client/window/render/draw_list.h"

Mesh confetti_build(void);

/* The confetti keeps falling through the bounds for as long as this is called. */
void confetti_draw(const Mesh *piece, Bounds bounds, double seconds_since_win, DrawList *list);

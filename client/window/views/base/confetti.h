/* Confetti for a game that has been won. The caller owns the mesh. */
#pragma once

#include "client/window/render/draw_list.h"

Mesh confetti_build(void);

/* The confetti falls through the bounds without end. `seconds` is the time since the win. */
void confetti_draw(const Mesh *piece, Bounds bounds, double seconds, DrawList *list);

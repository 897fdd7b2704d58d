/* Confetti for a game that has been won. The caller owns the mesh. */
#pragma once

#include "client/window/render/draw_list.h"

/* A celebration ends after this long, so that the window can rest. */
#define CONFETTI_SECONDS 8.0

Mesh confetti_build(void);

/* The confetti falls through the bounds without end. `seconds` is the time since the win. */
void confetti_draw(const Mesh *piece, Bounds bounds, double seconds, DrawList *list);

/* Level ground at y = 0 out to the horizon, with a gridded clearing to play in, and trees and
 * mountains well outside it. The caller owns the meshes. */
#pragma once

#include "client/window/render/draw_list.h"

typedef struct {
    Mesh clearing, verge, land;
    Mesh trees; /* those near enough to cast shadows; the rest are part of the land */
} Lawn;

/* The clearing should hold all that moves, since shadows may end 3 m outside it. Its heights are
 * ignored. It is pale stone if paved, and otherwise mown grass. */
Lawn lawn_build(Bounds clearing, bool is_paved);
void lawn_free(Lawn *lawn);

/* A point that is `out` metres from a clearing, at `share` of the way from +X round by +Z. */
vec3s lawn_around(Bounds clearing, double share, double out);

/* Quickest after all that stands on it. */
void lawn_draw(const Lawn *lawn, DrawList *draw_list);
/* All but the clearing, for a view that has its own floor there. */
void lawn_draw_surroundings(const Lawn *lawn, DrawList *draw_list);

/* Flat ground at y = 0 out to the horizon, with a gridded clearing to play in, and trees and
 * mountains well outside it. A Lawn owns its meshes. */
#pragma once

#include "client/window/render/draw_list.h"

typedef struct {
    Mesh clearing, verge, land;
    Mesh trees; /* those near enough to cast shadows; the rest are part of `land` */
} Lawn;

/* The clearing should contain everything that moves, since shadows may end 3 m outside it. Its
 * heights are ignored. It is pale stone if it is paved, and grass otherwise. */
Lawn lawn_build(Bounds clearing, bool is_paved);
void lawn_free(Lawn *lawn);

/* Returns a point `out` metres from the clearing, a fraction of a turn from +X towards +Z. */
vec3s lawn_around(Bounds clearing, double fraction, double out);

/* This is fastest after everything that stands on the lawn. */
void lawn_draw(const Lawn *lawn, DrawList *list);
/* Draws all but the clearing, for a view that has its own floor. */
void lawn_draw_surroundings(const Lawn *lawn, DrawList *list);

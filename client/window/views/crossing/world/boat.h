/* Builds and draws a rowing boat that fits a layout's seats. The caller owns the meshes. */
#pragma once

#include "client/window/views/crossing/world/layout.h"

typedef struct {
    Mesh hull, oar;
} Boat;

Boat boat_build(const Layout *layout);
void boat_free(Boat *boat);

/* `stroke` counts revolutions of the oars, and is negative when the boat goes back. */
void boat_draw(const Boat *boat, const Layout *layout, mat4s pose, double stroke, double glow,
               DrawList *draw_list);

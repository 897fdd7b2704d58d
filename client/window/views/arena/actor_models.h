/* What players and loose balls look like. Figures own their meshes. */
#pragma once

#include "client/window/render/mesh.h"
#include "common/motion/mover.h"

/* A sphere has a radius of 1 about its centre. A character is in metres, stands on the origin and
 * faces +Z. */
typedef struct {
    Mesh tinted; /* white, to take the seat's colour */
    Mesh trim;   /* in its own colours */
    Mesh foot;   /* empty for a sphere */
    Mesh loose_ball;
} MoverModels;

MoverModels mover_models_build(Controller controller);
void mover_models_free(MoverModels *movers);

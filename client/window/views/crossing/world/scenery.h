/* Builds the landscape of a crossing: the banks, island and water, the trees, rocks, jetties and
 * the goals' flags nearby, and the woods and mountains beyond. The caller owns the meshes. */
#pragma once

#include "client/window/views/crossing/world/layout.h"

typedef struct {
    Mesh near; /* casts shadows */
    Mesh land; /* the ground, and everything too small or too far away to cast a shadow */
    Mesh water;
} Scenery;

Scenery scenery_build(const Layout *layout);
void scenery_free(Scenery *scenery);

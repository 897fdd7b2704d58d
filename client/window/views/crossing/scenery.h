/* What stands still around the river: trees, rocks, flowers, jetties and the goal's flag nearby,
 * and the woods and mountains beyond. The caller owns the meshes. */
#pragma once

#include "client/window/views/crossing/layout.h"

typedef struct {
    Mesh near; /* casts shadows */
    Mesh land; /* with all that is too small or too far to cast any */
    Mesh water;
} Scenery;

Scenery scenery_build(const Layout *layout);
void scenery_free(Scenery *scenery);

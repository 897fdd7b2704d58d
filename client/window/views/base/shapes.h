/* White meshes for a Prop to pose and tint. Each fills the cube from -1 to 1; the ring lies flat.
 * The caller owns them. */
#pragma once

#include "client/window/render/mesh.h"

typedef struct {
    Mesh sphere, box, rounded_box, cylinder, cone, ring;
} Shapes;

Shapes shapes_build(void);
void shapes_free(Shapes *shapes);

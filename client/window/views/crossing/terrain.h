/* The lie of the land around a layout: the banks, the hills, the island and the water between. The
 * shapes go into models that the caller owns. */
#pragma once

#include "client/window/views/crossing/layout.h"

/* `side` is 1 for the near bank and -1 for the far one. `inland` is measured from the water. */
vec3s terrain_point(const Layout *layout, double side, double inland, double z);

void terrain_add_land(MeshBuilder *model, const Layout *layout);
void terrain_add_water(MeshBuilder *model, const Layout *layout);

/* Trees and shrubs close around a clearing, since a lawn's own are too far off to be seen from
 * above. No tree stands on the camera's side. The caller owns the mesh. */
#pragma once

#include "client/window/render/mesh.h"

/* Their shade is painted on, so they need cast no shadows. */
Mesh garden_build(Bounds clearing);

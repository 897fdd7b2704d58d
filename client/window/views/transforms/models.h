/* The nodes' models. Each fits the cube from -1 to 1, and looks different from every side, so that
 * any rotation can be seen. The caller owns the mesh. */
#pragma once

#include "client/window/render/mesh.h"
#include "common/kinds/transforms/spec.h"

Mesh node_model_build(const Node *node);

/* Adds a role's features to the caller's mesh: hats, hair, clothes, ears, tails and so on. */
#pragma once

#include "client/window/views/crossing/figure/anatomy.h"

/* Adds the features that move with an animal's head. */
void features_add_to_body(MeshBuilder *model, const Appearance *looks);
/* Adds tails and fleece, which stay on an animal's trunk. */
void features_add_to_trunk(MeshBuilder *model, const Appearance *looks);

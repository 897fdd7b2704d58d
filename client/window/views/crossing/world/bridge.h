/* Builds and draws the rope bridge and the torch, which replace the boat in some puzzles. The
 * caller owns the meshes. */
#pragma once

#include "client/window/views/crossing/world/layout.h"

#define TORCH_HEIGHT 1.6

typedef struct {
    Mesh deck, torch, flame, glow, pool;
    mat4s deck_pose;
} Bridge;

Bridge bridge_build(const Layout *layout);
void bridge_free(Bridge *bridge);

/* `party` is the centre of the light around the walkers. `torch` is the foot of the torch.
 * `fire` is the size of the flame, from 0 when it is out to 1. */
void bridge_draw(const Bridge *bridge, vec3s party, vec3s torch, double glow, double fire,
                 DrawList *draw_list);

/* Builds and draws the rope bridge and the torch, which replace the boat in some puzzles. The
 * caller owns the meshes. */
#pragma once

#include "client/window/views/crossing/world/layout.h"
#include "client/window/views/crossing/world/torch.h"

typedef struct {
    Mesh deck, handle, wax, flame, glow, pool;
    mat4s deck_pose;
} Bridge;

Bridge bridge_build(const Layout *layout);
void bridge_free(Bridge *bridge);

typedef struct {
    vec3s party; /* the centre of the light around the walkers */
    vec3s foot;
    double fuel;
    double fire; /* the size of the flame, from 0 when it is out to 1 */
    double glow;
} TorchPose;

void bridge_draw(const Bridge *bridge, TorchPose torch, DrawList *draw_list);

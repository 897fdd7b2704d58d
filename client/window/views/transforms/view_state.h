/* The state that the parts of the transforms' view share. view.c owns it, and all its meshes. */
#pragma once

#include "client/window/views/base/lawn.h"
#include "client/window/views/base/orbit_camera.h"
#include "common/kinds/transforms/state.h"

enum { NO_NODE = NO_PARENT };

/* The length of a node's axis arrows, in its own coordinates. */
#define ARROW_LENGTH 1.7

typedef struct {
    const TransformsSpec *spec;
    Mesh models[MAX_NODES];
    Lawn lawn;
    OrbitCamera camera;

    uint32_t chosen, pointed_at; /* `pointed_at` may be NO_NODE */
    TransformPart part;          /* what the sliders and the keys change */
    bool shows_panel, shows_matrices;

    Transform shown[MAX_NODES]; /* smoothed towards the game's */
    mat4s poses[MAX_NODES];     /* in world space, from the last draw */
} TransformsView;

/* The colours of x, y and z. Wherever an axis is shown, it is also named. */
static inline uint32_t axis_colour(size_t axis) {
    return (uint32_t[]){0xD2402E, 0x2E8B3D, 0x2A6FD0}[axis];
}

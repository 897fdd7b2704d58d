/* Flat shapes that are painted on surfaces. Each lies at y = 0 and faces up until its pose is
 * applied. The top of a letter is towards +Z. */
#pragma once

#include "client/window/render/mesh.h"

enum { CIRCLE_SIDES = 32 }; /* enough to look round */

/* The gap between two layers of decals, in metres. */
#define DECAL_GAP 0.008

void decal_rectangle(MeshBuilder *model, mat4s pose, vec3s low, vec3s high, vec3s colour);

/* Adds a regular polygon with a hole, or a solid one if `inner` is 0. */
void decal_ring(MeshBuilder *model, mat4s pose, double inner, double outer, int sides,
                vec3s colour);
void decal_ring_side(MeshBuilder *model, mat4s pose, double inner, double outer, int side,
                     int sides, vec3s colour);

/* The line has round ends. */
void decal_line(MeshBuilder *model, mat4s pose, vec3s from, vec3s to, double width, vec3s colour);

/* These fit in a circle of radius 1. */
void decal_star(MeshBuilder *model, mat4s pose, vec3s colour);
void decal_tick(MeshBuilder *model, mat4s pose, vec3s colour);

static inline mat4s matrix_raise(mat4s pose, double height) {
    return glms_translate(pose, v3(0, height, 0));
}

static inline mat4s matrix_scale_xz(mat4s pose, double factor) {
    return glms_scale(pose, v3(factor, 1, factor));
}

vec3s signal_colour(uint32_t signal_id);

/* Builds a disc of radius 1 with the signal's letter, or a digit after Z. The caller owns it. */
Mesh signal_badge_build(uint32_t signal_id);

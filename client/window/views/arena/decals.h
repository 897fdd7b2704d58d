/* Flat shapes to paint on things. Each lies at y = 0 and faces up, until its pose is applied; +Z is
 * the top of a letter. */
#pragma once

#include "client/window/render/mesh_builder.h"

enum { ROUND = 32 }; /* enough sides to pass for a circle */

/* The gap between two coats of paint, in metres. */
#define COAT 0.008

void mark_rectangle(Model *model, mat4s pose, vec3s low, vec3s high, vec3s colour);

/* A regular polygon with a hole, or a whole one if `inner` is 0. */
void mark_ring(Model *model, mat4s pose, double inner, double outer, int sides, vec3s colour);
void mark_ring_side(Model *model, mat4s pose, double inner, double outer, int side, int sides,
                    vec3s colour);

/* With round ends. */
void mark_line(Model *model, mat4s pose, vec3s from, vec3s to, double width, vec3s colour);

/* Each fits a circle of radius 1. */
void mark_star(Model *model, mat4s pose, vec3s colour);
void mark_tick(Model *model, mat4s pose, vec3s colour);

static inline mat4s raised(mat4s pose, double height) {
    return glms_translate(pose, v3(0, height, 0));
}

/* Scaled across, but no thicker. */
static inline mat4s widened(mat4s pose, double factor) {
    return glms_scale(pose, v3(factor, 1, factor));
}

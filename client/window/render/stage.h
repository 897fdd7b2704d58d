/* One frame of the 3D world, as a view describes it to the renderer. A Stage starts as all zeroes,
 * owns its list of props, and borrows their meshes. */
#pragma once

#include "client/window/render/model.h"

typedef struct {
    vec3s eye, target;
    double field_of_view; /* vertical, in degrees */
    double aspect;
    double shift; /* moves the picture to the right, in half widths, to make room for a menu */
} Camera;

typedef struct {
    const Mesh *mesh;
    mat4s pose;
    double glow;  /* from 0 to 1, for what the pointer is on */
    double gloss; /* from 0 to 1 */
    bool casts_no_shadow;
} Prop;

typedef struct {
    Camera camera;
    double seconds;
    double shadow_reach; /* shadows fall within this distance of the origin */
    double gloom;        /* from 0 to 1: drains the light from a paused or lost game */
    bool is_gliding;     /* something that can be clicked has yet to come to rest */
    LIST_OF(Prop) props;
    const Mesh *water; /* the red of each vertex is how deep it is there, from 0 to 1 */
    vec4s ripples;     /* around a hull: its x and z, and half its length and width */
    double wake;       /* from 0 to 1 */
} Stage;

/* Empties it for the next frame. */
void stage_clear(Stage *stage);
void stage_add(Stage *stage, Prop prop);

mat4s camera_matrix(const Camera *camera);

/* Where a point is drawn: from (0, 0) at the top left to (1, 1) at the bottom right. */
vec2s camera_project(const Camera *camera, vec3s point);

/* A left-handed view matrix. */
mat4s view_from(vec3s eye, vec3s target);

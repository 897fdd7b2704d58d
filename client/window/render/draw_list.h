/* One frame of the 3D world, as a view describes it to the renderer. A Stage starts as all zeroes,
 * owns its lists of props and lines, and borrows the meshes. */
#pragma once

#include "client/window/render/camera.h"
#include "client/window/render/mesh_builder.h"

typedef struct {
    const Mesh *mesh;
    mat4s pose;
    double glow;  /* from 0 to 1, for what the pointer is on */
    double gloss; /* from 0 to 1 */
    bool casts_no_shadow;
    vec3s tint;          /* multiplies the mesh's colours, unless it is all zeroes */
    double transparency; /* from 0, solid, to 1, unseen */
    double self_lit;     /* from 0 to 1, at which light and shadow no longer matter */
    bool is_halo;        /* fades to nothing towards its outline */
    bool has_grid;       /* faint lines at every metre of X and Z, on what faces up */
    bool is_masonry;   /* tiled by the metre on every side, and matte, for what is seen close up */
    bool is_unseen;    /* it only casts its shadow */
    bool is_outskirts; /* matte, and below high quality no shadow falls on it, which halves its cost
                        */
} Prop;

typedef struct {
    vec3s colour;
    double width;        /* at any distance, in the interface's units; 0 stands for 2 */
    double transparency; /* from 0, solid, to 1, unseen */
    double dash;         /* the metres in each dash and each gap; 0 for an unbroken line */
    bool on_top;         /* nothing hides it */
} Stroke;

typedef struct {
    vec3s ends[2];
    Stroke strokes[2];
    double lead; /* the metres of its path that come before it, so that dashes run on */
    bool is_arrow;
} StageLine;

typedef struct {
    Camera camera;
    double seconds;
    bool is_calm;        /* ornaments that fly about are left out */
    bool is_space;       /* stars, no haze and no shadows; the light comes from the origin */
    vec3s shadow_centre; /* may move freely: the shadows' edges keep still */
    double shadow_reach; /* shadows fall within about this distance of it; 0 stands for 12 */
    double gloom;        /* from 0 to 1: drains the light from a paused or lost game */
    double night;        /* from 0 to 1: darkens the sky, the haze and the water, but no prop */
    bool is_gliding;     /* something that can be clicked has yet to come to rest */
    LIST_OF(Prop) props; /* solid ones are drawn in order, which is quickest nearest first */
    LIST_OF(StageLine) lines;
    const Mesh *water; /* or NULL; the red of each vertex is how deep it is there, from 0 to 1 */
    vec4s ripples;     /* around a hull: its x and z, and half its length and width */
    double wake;       /* from 0 to 1 */
} Stage;

/* Empties it for the next frame. */
void stage_clear(Stage *stage);
void stage_free(Stage *stage);

void stage_add(Stage *stage, Prop prop);

void stage_line(Stage *stage, vec3s from, vec3s to, Stroke stroke);
void stage_arrow(Stage *stage, vec3s from, vec3s to, Stroke stroke);
void stage_path(Stage *stage, const vec3s *points, size_t count, Stroke stroke);
/* Colour, width and transparency change along it. The rest is as in the first stroke. */
void stage_gradient(Stage *stage, vec3s from, vec3s to, Stroke at_from, Stroke at_to);

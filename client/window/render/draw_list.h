/* One frame of the 3D world, as a view describes it to the renderer. A Stage starts as all zeroes,
 * owns its lists of props and lines, and borrows the meshes. */
#pragma once

#include "client/window/render/camera.h"
#include "client/window/render/mesh.h"

typedef struct {
    const Mesh *mesh;
    mat4s pose;
    double glow;  /* from 0 to 1, for what the pointer is on */
    double gloss; /* from 0 to 1 */
    bool casts_no_shadow;
    vec3s tint;          /* multiplies the mesh's colours, unless it is all zeroes */
    double transparency; /* from 0, solid, to 1, unseen */
    double emission;     /* from 0 to 1, at which light and shadow no longer matter */
    bool is_halo;        /* fades to nothing towards its outline */
    bool has_grid;       /* faint lines at every metre of X and Z, on what faces up */
    bool is_tiled; /* tiled by the metre on every side, and matte, for what is seen close up */
    bool is_shadow_only; /* it only casts its shadow */
    bool is_distant; /* matte, and below high quality no shadow falls on it, which halves its cost
                      */
} DrawItem;

typedef struct {
    vec3s colour;
    double width;        /* at any distance, in the interface's units; 0 stands for 2 */
    double transparency; /* from 0, solid, to 1, unseen */
    double dash;         /* the metres in each dash and each gap; 0 for an unbroken line */
    bool on_top;         /* nothing hides it */
} LineStyle;

typedef struct {
    vec3s ends[2];
    LineStyle styles[2];
    double dash_offset; /* the metres of its path that come before it, so that dashes run on */
    bool is_arrow;
} DrawLine;

typedef struct {
    Camera camera;
    double seconds;
    bool reduces_motion;     /* ornaments that fly about are left out */
    bool is_space;           /* stars, no haze and no shadows; the light comes from the origin */
    vec3s shadow_centre;     /* may move freely: the shadows' edges keep still */
    double shadow_radius;    /* shadows fall within about this distance of it; 0 stands for 12 */
    double dimming;          /* from 0 to 1: drains the light from a paused or lost game */
    double night;            /* from 0 to 1: darkens the sky, the haze and the water, but no prop */
    bool is_moving;          /* something that can be clicked has yet to come to rest */
    LIST_OF(DrawItem) items; /* solid ones are drawn in order, which is quickest nearest first */
    LIST_OF(DrawLine) lines;
    const Mesh *water; /* or NULL; the red of each vertex is how deep it is there, from 0 to 1 */
    vec4s ripples;     /* around a hull: its x and z, and half its length and width */
    double wake;       /* from 0 to 1 */
} DrawList;

/* Empties it for the next frame. */
void draw_list_clear(DrawList *draw_list);
void draw_list_free(DrawList *draw_list);

void draw_list_add(DrawList *draw_list, DrawItem item);

void draw_list_line(DrawList *draw_list, vec3s from, vec3s to, LineStyle stroke);
void draw_list_arrow(DrawList *draw_list, vec3s from, vec3s to, LineStyle stroke);
void draw_list_path(DrawList *draw_list, const vec3s *points, size_t count, LineStyle stroke);
/* Colour, width and transparency change along it. The rest is as in the first stroke. */
void draw_list_gradient(DrawList *draw_list, vec3s from, vec3s to, LineStyle at_from,
                        LineStyle at_to);

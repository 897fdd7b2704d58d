/* One frame of the 3D world, as a view describes it to the renderer. A DrawList starts zeroed, owns
 * its lists of items and lines, and borrows the meshes. */
#pragma once

#include "client/window/render/camera.h"
#include "client/window/render/mesh.h"

typedef struct {
    const Mesh *mesh;
    mat4s pose;
    double glow;  /* from 0 to 1; highlights what the pointer is on */
    double gloss; /* from 0 to 1 */
    bool casts_no_shadow;
    vec3s tint;          /* multiplies the mesh's colours, unless it is zero */
    double transparency; /* from 0 (opaque) to 1 (invisible) */
    double emission;     /* from 0 to 1, where light and shadow have no effect */
    bool is_halo;        /* fades out towards its outline */
    bool has_grid;       /* has a faint one-metre grid on its upward faces */
    bool is_tiled;       /* matte, with one-metre tiles on every side, for close views */
    bool is_shadow_only;
    bool is_distant; /* matte, and unshadowed below high quality, which halves its cost */
} DrawItem;

typedef struct {
    vec3s colour;
    double width;        /* in interface units, at any distance; 0 means 2 */
    double transparency; /* from 0 (opaque) to 1 (invisible) */
    double dash;         /* the length of each dash and gap in metres; 0 for a solid line */
    bool on_top;         /* ignores the depth buffer */
} LineStyle;

typedef struct {
    vec3s ends[2];
    LineStyle styles[2];
    double dash_offset; /* the length of the path before this line, so that dashes continue */
    bool is_arrow;
} DrawLine;

typedef struct {
    Camera camera;
    double seconds;
    bool reduces_motion;     /* leaves out particles and other decorative motion */
    bool is_space;           /* has stars, no haze and no shadows, and is lit from the origin */
    bool is_cut_out;         /* has no sky, and is transparent around its items */
    vec3s shadow_centre;     /* may move freely without making shadows flicker */
    double shadow_radius;    /* shadows are drawn within about this distance; 0 means 12 */
    double dimming;          /* from 0 to 1; greys out a paused or lost game */
    double night;            /* from 0 to 1; darkens the sky, haze and water, but no item */
    bool is_moving;          /* something that can be clicked has not yet come to rest */
    LIST_OF(DrawItem) items; /* opaque ones are drawn in order, so nearest first is fastest */
    LIST_OF(DrawLine) lines;
    const Mesh *water; /* or NULL; each vertex's red is the depth there, from 0 to 1 */
    vec4s ripples;     /* a hull's x and z, and half its length and width */
    double wake;       /* from 0 to 1 */
} DrawList;

/* Empties the list for the next frame, and keeps its memory. */
void draw_list_clear(DrawList *list);
void draw_list_free(DrawList *list);

void draw_list_add(DrawList *list, DrawItem item);

void draw_list_line(DrawList *list, vec3s from, vec3s to, LineStyle style);
void draw_list_arrow(DrawList *list, vec3s from, vec3s to, LineStyle style);
void draw_list_path(DrawList *list, const vec3s *points, size_t count, LineStyle style);
/* Colour, width and transparency are interpolated. The other fields come from `at_from`. */
void draw_list_gradient(DrawList *list, vec3s from, vec3s to, LineStyle at_from, LineStyle at_to);

/* The fading line that something leaves behind it. Its points are evenly spaced in time, so it is
 * the same at any frame rate. A plain value that starts as all zeroes but for its lifetime. */
#pragma once

#include "client/window/render/draw_list.h"

enum { TRAIL_POINTS = 96 };

typedef struct {
    vec3s at;
    double seconds;
    bool is_joined; /* to the point before it */
} TrailPoint;

typedef struct {
    double lifetime;                 /* in seconds */
    TrailPoint points[TRAIL_POINTS]; /* a ring */
    size_t count;                    /* ever added */
    TrailPoint head;
    bool is_unbroken;
} Trail;

/* Any clock will do, and the game's makes it wait during a pause. Going back in time clears it. */
void trail_extend(Trail *trail, vec3s at, double seconds);

/* The next place is not joined to the last, as after a teleport. */
void trail_break(Trail *trail);

/* The stroke is that of its newest end. */
void trail_draw(const Trail *trail, LineStyle stroke, DrawList *draw_list);

/* The fading line behind a moving object. Its points are evenly spaced in time, whatever the frame
 * rate. A Trail is a plain value that starts zeroed, except for its lifetime. */
#pragma once

#include "client/window/render/draw_list.h"

enum { TRAIL_POINTS = 96 };

typedef struct {
    vec3s at;
    double seconds;
    bool is_joined; /* to the previous point */
} TrailPoint;

typedef struct {
    double lifetime;                 /* in seconds */
    TrailPoint points[TRAIL_POINTS]; /* a ring buffer */
    size_t count;                    /* the number ever added */
    TrailPoint head;
    bool is_unbroken;
} Trail;

/* With the game's clock, the trail freezes during a pause. Going back in time clears it. */
void trail_extend(Trail *trail, vec3s at, double seconds);

/* Leaves a gap before the next point, as after a teleport. */
void trail_break(Trail *trail);

/* The style applies to the newest end. */
void trail_draw(const Trail *trail, LineStyle style, DrawList *list);

/* Where everything stands for one puzzle. The river runs away from the viewer, with the near bank
 * on the right and its surface at y = 0. A plain value. */
#pragma once

#include "client/window/render/draw_list.h"
#include "common/kinds/crossing/model/state.h"

#define BANK_HEIGHT 0.42

typedef struct {
    uint32_t columns, rows;
} Grid;

typedef struct {
    Grid bank, island, seats;
    uint8_t spots[MAX_PLAYED_FIGURES]; /* each figure's place in a grid: the tallest at the back */
    bool is_bridge;                    /* the hull is then the part of it that the party takes up */
    bool has_names,
        has_name_tags; /* beside the figures; a plate may hold only a weight or a pace */
    bool is_crowd;     /* so it is seen from higher up and further off */
    vec3s hull;        /* half its length, its height above the water, and half its width */
    double half_river;
    vec3s island_middle;
    vec3s island_radii;  /* zero without an island */
    double reach, depth; /* the figures stay within this of the origin, in x and in z */
    double front;        /* the z of the banks' front row */
    double front_reach;  /* the same in x for the front row, which is the narrowest */
} Layout;

Layout layout_for(const CrossingSpec *puzzle);

/* Each figure has a spot of its own on every landing. */
vec3s layout_spot(const Layout *layout, uint32_t landing, uint32_t figure);
vec3s layout_dock(const Layout *layout, uint32_t landing);
/* Measured from the boat. */
vec3s layout_seat(const Layout *layout, uint32_t seat);

/* Whether the figure's spot or seat is in a row that has another in front of it. */
bool layout_is_behind(const Layout *layout, uint32_t place, uint32_t figure);

/* The width that the figure has to itself. */
double layout_spacing(const Layout *layout, uint32_t place, uint32_t figure);

/* Steps the camera back until everyone is in the picture. */
void layout_aim(const Layout *layout, bool is_backdrop, Camera *camera);
/* Then steps it further, and shifts it, until they are between two heights of the picture. */
void layout_frame(const Layout *layout, double top, double bottom, Camera *camera);

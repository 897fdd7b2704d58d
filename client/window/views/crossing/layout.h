/* Works out where everything stands for one puzzle, and where the camera goes. The river runs away
 * from the viewer, with the near bank on the right and its surface at y = 0. A Layout is a plain
 * value. */
#pragma once

#include "client/window/render/draw_list.h"
#include "common/kinds/crossing/model/state.h"

#define BANK_HEIGHT 0.42

typedef struct {
    uint32_t columns, rows;
} Grid;

typedef struct {
    Grid bank, island, seats;
    uint8_t spots[MAX_PLAYED_FIGURES]; /* each figure's index in a grid, tallest at the back */
    bool is_bridge;                    /* `hull` is then the area that the walkers take up */
    bool has_names, has_name_tags;     /* a tag may show only a weight or a pace */
    bool is_crowd;                     /* a crowd is seen from higher and further away */
    vec3s hull; /* half its length, its height above the water, and half its width */
    double half_river;
    vec3s island_middle;
    vec3s island_radii;  /* zero without an island */
    double reach, depth; /* bounds on the figures, in x and in z */
    double front;        /* the z of the banks' front row */
    double front_reach;  /* the bound in x for the front row, which is the narrowest */
} Layout;

Layout layout_for(const CrossingSpec *puzzle);

/* Each figure has a spot of its own on every landing. */
vec3s layout_spot(const Layout *layout, uint32_t landing, uint32_t figure);
vec3s layout_dock(const Layout *layout, uint32_t landing);
/* The result is relative to the boat. */
vec3s layout_seat(const Layout *layout, uint32_t seat);

/* Returns true if another row is in front of the figure's spot or seat. */
bool layout_is_behind(const Layout *layout, uint32_t place, uint32_t figure);

/* Returns the distance between the figure's spot or seat and the next. */
double layout_spacing(const Layout *layout, uint32_t place, uint32_t figure);

/* Places the camera far enough back for every figure to be in the picture. */
void layout_aim(const Layout *layout, bool is_backdrop, Camera *camera);
/* Backs off and shifts an aimed camera until the figures lie between `top` and `bottom`. */
void layout_frame(const Layout *layout, double top, double bottom, Camera *camera);

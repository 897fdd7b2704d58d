/* Works out where everything stands for one puzzle in one window, so that the figures are as large
 * as they can be. The camera always looks along +Z, and the water is at y = 0. In a wide window the
 * river runs away from the viewer, with the near bank on the right. In an upright window it runs
 * across, with the near bank in front. A Layout is a plain value. */
#pragma once

#include "client/window/render/draw_list.h"
#include "client/window/ui/canvas.h"
#include "common/kinds/crossing/model/state.h"

#define BANK_HEIGHT 0.42
/* The distance between neighbours in a row. */
#define SPOT_WIDTH 1.45

/* Rows of spots. The first row is at the back. */
typedef struct {
    uint32_t count, columns, rows;
    double spot_width, row_depth;
    bool is_staggered;  /* alternate rows are shifted, so that nobody is hidden behind another */
    bool is_tight;      /* there is no space for a name tag between the rows */
    vec3s middle, half; /* of the box around the spots */
} Grid;

/* A place in terms of the river, which does not depend on the way that it runs. */
typedef struct {
    double across; /* from the middle of the river towards the near bank */
    double along;  /* upstream, which is away from the viewer or to the right */
} RiverPoint;

typedef struct {
    bool is_upright;
    bool is_bridge;                /* `hull` is then the area that the walkers take up */
    bool has_names, has_name_tags; /* a tag may show only numbers, such as a weight */
    bool has_wide_tags;            /* it shows more than one number, or a sum's */
    /* The figures of a role are interchangeable. If space is short they share one spot on a
     * landing, and in a large boat one seat, and only a few of such a group are drawn. */
    bool groups_ashore, groups_aboard;
    uint32_t drawn_per_group;
    bool is_close_up; /* the whole puzzle would be too small, so one landing is shown at a time */
    bool starts_near; /* everyone and the boat begin at the near bank */
    PlaceSet goals;   /* the landings where any figure must end */

    Grid landings[LANDING_COUNT], seats;
    uint8_t spots[MAX_PLAYED_FIGURES]; /* each figure's index in a grid, tallest at the back */
    uint8_t spot_starts[MAX_PLAYED_FIGURES]; /* the landing at which each spot is first taken */
    Landing boat_start;
    vec3s docks[LANDING_COUNT];
    vec3s hull; /* half its length, its height above the water, and half its width */
    double half_river;
    vec3s island_radii; /* zero without an island */
    Bounds ground;      /* around every spot and dock */

    vec3s eye, target;
    double elevation; /* of the eye above the river, in degrees */
    double lean;      /* how far the figures lean back to show their faces, in degrees */
    /* What must be seen, in the picture that layout_metre defines: all of it, each landing with the
     * boat at its dock, and the figures of each landing alone. */
    Rect whole, close_ups[LANDING_COUNT], crowds[LANDING_COUNT];
    Rect opening;        /* the figures and the boat, where they begin */
    double usual_length; /* the focal length, in units, while no large card is open */
} Layout;

/* The size is in interface units. */
Layout layout_for(const CrossingSpec *puzzle, double width, double height);
/* For a backdrop or a thumbnail. It is always wide, and seen from low down for the horizon. */
Layout layout_for_picture(const CrossingSpec *puzzle);
/* Returns true if the same scenery and boat suit both. */
bool layouts_match(const Layout *a, const Layout *b);

vec3s layout_spot(const Layout *layout, uint32_t landing, uint32_t figure);
/* The result is relative to the boat. */
vec3s layout_seat(const Layout *layout, uint32_t seat);
const Grid *layout_grid(const Layout *layout, uint32_t place);
/* Returns the index of a figure's spot or seat in the grid of its place. */
uint32_t layout_index(const Layout *layout, uint32_t place, uint32_t figure);

/* Returns the direction from a leaning figure's feet to its head. */
vec3s layout_up(const Layout *layout);
vec3s layout_from_river(const Layout *layout, RiverPoint point, double y);
RiverPoint layout_to_river(const Layout *layout, vec3s point);

/* The picture is what the eye sees at a focal length of 1, measured right of and below the target.
 * This returns the size there of a metre at the point. */
double layout_metre(const Layout *layout, vec3s point);
/* Returns the focal length at which a part of the picture just fits a space. */
double length_to_fit(Rect picture, Rect space);

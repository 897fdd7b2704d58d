/* Where a debrief's moves lie on the state map. class_map.c builds it, markers.c places the ends of
 * losing moves and the numbers of mistakes, and class_map_draw.c draws it. A ClassMap borrows its
 * scene and its debrief, and owns the rest until class_map_free. */
#pragma once

#include "client/window/views/crossing/map/map.h"
#include "client/window/views/crossing/map/map_canvas.h"
#include "common/kinds/crossing/debrief.h"

typedef enum {
    MAP_WHOLE,
    /* These two have only the states that the class reached, and one best solution. */
    MAP_TOO_LARGE,
    MAP_PAST_THE_GOAL, /* Somebody went on from the goal, where the whole map ends. */
} MapExtent;

typedef struct {
    uint32_t from, to;        /* nodes; `from` is GRAPH_NONE if the move is not on the map */
    bool is_loss;             /* It then has no `to`. */
    uint32_t mistake;         /* its index as a first mistake, or DEBRIEF_NONE */
    uint32_t opposite_pupils; /* how many made the same trip the other way */
    uint32_t marker;          /* the spot of a loss or a first mistake, or 0 */
} MapMove;

typedef struct {
    Scene *scene;
    const Debrief *debrief;
    MapExtent extent;
    MapView view;       /* Its graph has no nodes if the start breaks a rule. */
    MapMove *moves;     /* one for each of the debrief's */
    uint32_t *visitors; /* for each node, how many pupils reached it */
    /* A spot for each node, and then one for each marker, with the most common mistakes first. */
    MapPoint *spots;
    uint32_t *spot_moves; /* the move of each marker's spot */
    uint32_t spot_count;
    Rect placed_in; /* the area in which the spots have been placed */
    Rect popup;     /* as last drawn, or empty */
} ClassMap;

/* What stands out on the map. Each is an index in the debrief, or DEBRIEF_NONE. */
typedef struct {
    uint32_t mistake, path;
} Highlight;

/* Returns false if memory runs out. */
bool class_map_build(ClassMap *map, Scene *scene, const Debrief *debrief);
void class_map_free(ClassMap *map);

/* The thickness of the line for a move that so many pupils made. */
double class_map_line_width(const ClassMap *map, const MapCanvas *canvas, uint32_t pupils);

/* A trip within one column is curved, so that it passes the nodes in between. */
bool class_map_is_curved(const MapCanvas *canvas, const MapMove *move);

/* Returns the point at a fraction of the way along a move that does not lose. Where a trip was made
 * both ways, each direction keeps to its right. */
MapPoint class_map_point_along(const ClassMap *map, const MapCanvas *canvas, uint32_t move,
                               double fraction);

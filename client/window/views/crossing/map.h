/* Lays out and draws a crossing's state map, with one column for each number of crossings from the
 * start. A MapView starts as all zeroes, and owns its StateMap until map_free. */
#pragma once

#include "client/window/views/base/view.h"
#include "common/kinds/crossing/state_map.h"

enum { MAX_MAP_STATES = 500 };

typedef struct {
    double x, y;
} MapPoint;

typedef struct {
    StateMap states;
    MapPoint points[MAX_MAP_STATES]; /* by node, as fractions of the width and height */
    uint32_t columns, tallest;       /* `tallest` is the most nodes in one column */
    uint32_t chosen;                 /* the node chosen by a key or a tap, plus 1; or 0 */
} MapView;

/* Builds the map on the first call. It takes a few milliseconds at most, and fails if the puzzle is
 * too large. */
bool map_prepare(MapView *map, const Scene *scene, Error *err);
/* Requires that map_prepare has succeeded. */
void map_draw(MapView *map, const ViewFrame *frame, Ui *ui, Rect area);
void map_free(MapView *map);

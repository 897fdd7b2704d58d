/* The map of a crossing: its chart, with the way that the game has taken. A Map starts as all
 * zeroes, and owns its chart and its path. */
#pragma once

#include "client/window/views/base/view.h"
#include "client/window/views/crossing/map_layout.h"

typedef struct {
    MapLayout chart;
    LIST_OF(uint32_t) path; /* nodes; it outlasts the trail, which each turn makes out of date */
    uint32_t chosen;        /* by the keys: a node plus 1, or 0 */
} MapView;

/* Its chart must have been made. */
void map_draw(MapView *map, const ViewFrame *frame, Ui *ui, Rect area);
void map_free(MapView *map);

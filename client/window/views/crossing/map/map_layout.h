/* Places the nodes of a state graph, with one column for each number of crossings from the start. A
 * MapLayout starts as all zeroes, and owns its points until map_layout_free. */
#pragma once

#include "common/kinds/crossing/solver/graph.h"

typedef struct {
    double x, y;
} MapPoint;

typedef struct {
    MapPoint *points;          /* by node, as fractions of the width and height */
    uint32_t columns, tallest; /* `tallest` is the most nodes in one column */
} MapLayout;

/* The graph must have a node. With `centres_best`, the path that follows `next` from the start runs
 * straight through the middle. Returns false if memory runs out. */
bool map_layout_build(MapLayout *layout, const StateGraph *graph, bool centres_best);
void map_layout_free(MapLayout *layout);

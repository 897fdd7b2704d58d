/* A small puzzle's state graph, laid out for drawing: a column for each number of crossings from
 * the start. A Chart starts as all zeroes, owns its graph and borrows the puzzle. */
#pragma once

#include "common/kinds/crossing/solver/graph.h"

enum { MAX_MAP_STATES = 500 };

/* In shares of the chart's width and height. */
typedef struct {
    double x, y;
} MapPoint;

typedef struct {
    StateGraph graph;
    MapPoint points[MAX_MAP_STATES]; /* by node */
    uint32_t columns, tallest;       /* the most nodes in one column */
} MapLayout;

/* Does nothing if it is made already. It takes a few milliseconds at most, or else refuses. */
bool chart_make(MapLayout *chart, const CrossingSpec *puzzle, Error *err);
void chart_free(MapLayout *chart);

/* A small puzzle's state graph, laid out for drawing: a column for each number of crossings from
 * the start. A Chart starts as all zeroes, owns its graph and borrows the puzzle. */
#pragma once

#include "common/kinds/crossing/solver/graph.h"

enum { MOST_CHARTED = 500 };

/* In shares of the chart's width and height. */
typedef struct {
    double x, y;
} ChartPoint;

typedef struct {
    StateGraph graph;
    ChartPoint points[MOST_CHARTED]; /* by node */
    uint32_t columns, tallest;       /* the most nodes in one column */
} Chart;

/* Does nothing if it is made already. It takes a few milliseconds at most, or else refuses. */
bool chart_make(Chart *chart, const Puzzle *puzzle, Refusal *why);
void chart_free(Chart *chart);

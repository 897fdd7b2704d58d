/* Lays out many small boards side by side, for the overview of a race and for a teacher's live
 * view. A BoardGrid is a plain value. */
#pragma once

#include "client/window/ui/canvas.h"

/* The limits of a board's width over its height. */
#define WIDEST_BOARD 1.9
#define TALLEST_BOARD 1.15

typedef struct {
    size_t columns, rows;
    double width, height, gap; /* The sizes are those of one board. */
} BoardGrid;

/* The largest boards that all fit. If those would be too small, the grid is higher than the area.
 * `count` is at least 1. Boards that have no pictures are low. */
BoardGrid board_grid_choose(Rect area, size_t count, bool is_pictured);

double board_grid_width(const BoardGrid *grid, double columns);
double board_grid_height(const BoardGrid *grid);
Rect board_grid_box(const BoardGrid *grid, double left, double top, size_t index);

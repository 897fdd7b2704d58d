#include "client/window/screens/shared/board_grid.h"

#include "client/window/ui/theme.h"

enum { MIN_WIDTH = 136, MAX_WIDTH = 640, MIN_HEIGHT = 92, PLAIN_HEIGHT = 68 };

static BoardGrid grid_of(Rect area, size_t count, size_t columns, bool is_pictured) {
    BoardGrid grid = {columns, (count + columns - 1) / columns,
                      .gap = count > 12 ? GAP : CORNER_RADIUS};
    grid.width = fmin((area.width + grid.gap) / (double)columns - grid.gap, MAX_WIDTH);
    grid.height = fmin((area.height + grid.gap) / (double)grid.rows - grid.gap,
                       is_pictured ? grid.width / TALLEST_BOARD : PLAIN_HEIGHT);
    if (is_pictured) grid.width = fmin(grid.width, grid.height * WIDEST_BOARD);
    return grid;
}

BoardGrid board_grid_choose(Rect area, size_t count, bool is_pictured) {
    size_t most = (size_t)fmax((area.width + GAP) / (MIN_WIDTH + GAP), 0);
    if (most == 0) most = 1;
    BoardGrid best = {0};
    for (size_t columns = 1; columns <= most && columns <= count; columns++) {
        BoardGrid grid = grid_of(area, count, columns, is_pictured);
        if (grid.height >= (is_pictured ? MIN_HEIGHT : PLAIN_HEIGHT) &&
            grid.width * grid.height > best.width * best.height)
            best = grid;
    }
    if (best.columns) return best;
    area.height = INFINITY;
    best = grid_of(area, count, most, is_pictured);
    best.height = fmin(best.height, MIN_HEIGHT + 3 * GAP);
    return best;
}

double board_grid_width(const BoardGrid *grid, double columns) {
    return columns * (grid->width + grid->gap) - grid->gap;
}

double board_grid_height(const BoardGrid *grid) {
    return (double)grid->rows * (grid->height + grid->gap) - grid->gap;
}

Rect board_grid_box(const BoardGrid *grid, double left, double top, size_t index) {
    size_t row = index / grid->columns, column = index % grid->columns;
    return (Rect){left + (double)column * (grid->width + grid->gap),
                  top + (double)row * (grid->height + grid->gap), grid->width, grid->height};
}

#include "client/window/views/crossing/layout.h"

static const double SPOT_WIDTH = 1.6, SPOT_DEPTH = 3.0, SEAT_WIDTH = 1.3, SEAT_DEPTH = 1.5;
static const double FIRST_SPOT_INLAND = 1.4, JETTY = 0.55, FLOOR_HEIGHT = 0.2, ELBOW_ROOM = 1.4;

static Grid grid_for(uint32_t count, double most_in_one_row) {
    uint32_t rows = 1;
    while (count > most_in_one_row * rows * (rows + 1) / 2) rows++;
    return (Grid){(count + rows - 1) / rows, rows};
}

/* Alternate rows are shifted by half a step, so that nobody is hidden behind another. */
static vec3s in_grid(Grid grid, uint32_t index, double width, double depth) {
    uint32_t row = index / grid.columns;
    double column = index % grid.columns + (grid.rows == 1 ? 0 : row % 2 ? -0.25 : 0.25);
    return v3((column - (grid.columns - 1) / 2.0) * width, 0,
              ((grid.rows - 1) / 2.0 - row) * depth);
}

static double grid_width(Grid grid, double width) {
    return (grid.columns - 1 + (grid.rows > 1 ? 0.5 : 0)) * width;
}

/* Rows further back are wider, or perspective would undo their shift. */
static double widening(const Layout *layout, double z) {
    return 1 + (z + layout->depth) / (layout->front_reach * 1.7);
}

Layout layout_for(const Puzzle *puzzle) {
    uint32_t figures = puzzle->figure_count;
    Layout layout = {
        .bank = grid_for(figures, 3.4),
        .island = grid_for(figures, 4),
        .seats = grid_for(puzzle->seats < figures ? puzzle->seats : figures, 4),
    };
    layout.hull = v3(grid_width(layout.seats, SEAT_WIDTH) / 2 + 0.95 + 0.2 * layout.seats.rows,
                     0.48, layout.seats.rows * SEAT_DEPTH / 2 + 0.08);
    layout.half_river = layout.hull.x * 1.5 + 1.1;
    layout.depth = (layout.bank.rows - 1) * SPOT_DEPTH / 2;
    if (puzzle->island) {
        layout.island_radii = v3(grid_width(layout.island, SPOT_WIDTH) / 2 + 1.9, 0,
                                 (layout.island.rows - 1) * SPOT_DEPTH / 2 + 1.9);
        layout.island_middle = v3(0, 0, layout.hull.z + 0.5 + layout.island_radii.z);
        layout.half_river = fmax(layout.half_river + 0.8, layout.island_radii.x + 1.5);
    }
    double last_spot = layout.half_river + FIRST_SPOT_INLAND + grid_width(layout.bank, SPOT_WIDTH);
    layout.front_reach = last_spot + ELBOW_ROOM;
    layout.reach = last_spot * widening(&layout, layout.depth) + ELBOW_ROOM;
    return layout;
}

vec3s layout_spot(const Layout *layout, uint32_t landing, uint32_t figure) {
    if (landing == LANDING_ISLAND)
        return glms_vec3_add(moved(layout->island_middle, 0, BANK_HEIGHT, 0),
                             in_grid(layout->island, figure, SPOT_WIDTH, SPOT_DEPTH));
    double middle =
        layout->half_river + FIRST_SPOT_INLAND + grid_width(layout->bank, SPOT_WIDTH) / 2;
    vec3s spot =
        moved(in_grid(layout->bank, figure, SPOT_WIDTH, SPOT_DEPTH), middle, BANK_HEIGHT, 0);
    double x = spot.x * widening(layout, spot.z);
    return v3(landing == LANDING_NEAR ? x : -x, spot.y, spot.z);
}

vec3s layout_dock(const Layout *layout, uint32_t landing) {
    double side = (double)LANDING_ISLAND - landing;
    return v3(side * (layout->half_river - JETTY - layout->hull.x), 0, 0);
}

vec3s layout_seat(const Layout *layout, uint32_t seat) {
    return moved(in_grid(layout->seats, seat, SEAT_WIDTH, SEAT_DEPTH), 0, FLOOR_HEIGHT, 0);
}

bool layout_is_behind(const Layout *layout, uint32_t place, uint32_t figure) {
    Grid grid = place >= ABOARD           ? layout->seats
                : place == LANDING_ISLAND ? layout->island
                                          : layout->bank;
    return (place >= ABOARD ? place - ABOARD : figure) / grid.columns + 1 < grid.rows;
}

void layout_aim(const Layout *layout, bool is_backdrop, Camera *camera) {
    camera->field_of_view = 40;
    double half_view = tan(camera->field_of_view / 2 * PI / 180) * fmin(camera->aspect, 1.9);
    double range = fmax(layout->front_reach / half_view + layout->depth * 0.9,
                        layout->reach / half_view - layout->depth * 0.9);
    bool is_deep = layout->island_radii.x > 0 || layout->bank.rows > 2 || layout->seats.rows > 1;
    double elevation = (is_deep ? 27 : 20) * PI / 180, pitch = elevation - 6.4 * PI / 180;
    /* Behind a menu, it looks at the near bank from closer to, and off to one side. */
    double side = is_backdrop ? layout->front_reach * 0.45 : 0, swing = is_backdrop ? -0.3 : 0;
    if (is_backdrop) range *= 0.76;
    camera->eye =
        v3(side + range * sin(swing), range * sin(elevation), -range * cos(elevation) * cos(swing));
    /* As far off as the river, since the haze begins beyond it. */
    camera->target = moved(camera->eye, -range * sin(swing) * cos(pitch), -range * sin(pitch),
                           range * cos(swing) * cos(pitch));
}

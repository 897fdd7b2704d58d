#include "client/window/views/crossing/layout.h"

#include "common/kinds/crossing/abbreviations.h"

static const double SPOT_WIDTH = 1.6, SPOT_DEPTH = 3.0, SEAT_WIDTH = 1.3, SEAT_DEPTH = 2.3;
static const double CROWD_DEPTH = 2.7, TAGGED_CROWD_DEPTH = 3.3, HEADROOM = 1.9;
static const double FIRST_SPOT_INLAND = 1.4, JETTY = 0.55, FLOOR_HEIGHT = 0.2, BANK_MARGIN = 1.4;

static Grid grid_for(uint32_t count, double max_in_one_row) {
    uint32_t rows = 1;
    while (count > max_in_one_row * rows * (rows + 1) / 2) rows++;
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

/* Rows further back are spread wider, because perspective would otherwise cancel their shift. */
static double widening(const Layout *layout, double z) {
    return 1 + (z - layout->front) / (layout->front_reach * (layout->is_crowd ? 3.3 : 1.7));
}

static double row_depth(const Layout *layout) {
    if (!layout->is_crowd) return SPOT_DEPTH;
    return layout->has_name_tags ? TAGGED_CROWD_DEPTH : CROWD_DEPTH;
}

static vec3s hull_for(Grid seats) {
    double half_rows = (seats.rows - 1) * SEAT_DEPTH / 2;
    return v3(grid_width(seats, SEAT_WIDTH) / 2 + (seats.rows > 1 ? 1.5 : 1.15), 0.48,
              0.83 + half_rows * 1.2);
}

static uint32_t size_of(const CrossingSpec *puzzle, uint32_t figure) {
    return puzzle->roles[crossing_role_of(puzzle, figure)].looks.size_percent;
}

static void assign_spots(Layout *layout, const CrossingSpec *puzzle) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        for (uint32_t other = 0; other < puzzle->figure_count; other++)
            if (size_of(puzzle, other) + (other < figure) > size_of(puzzle, figure))
                layout->spots[figure]++;
}

Layout layout_for(const CrossingSpec *puzzle) {
    uint32_t figures = puzzle->figure_count;
    uint32_t seats = puzzle->seats < figures ? puzzle->seats : figures;
    Layout layout = {
        .bank = grid_for(figures, 3.4),
        .island = grid_for(figures, 4),
        .seats = grid_for(seats, 4),
        .is_bridge = puzzle->setting == SETTING_BRIDGE,
        .has_names = cast_needs_names(puzzle),
    };
    /* A large boat gets shorter rows, so that it takes up less of the picture's width. */
    if (layout.seats.rows > 2) layout.seats = grid_for(seats, 3);
    assign_spots(&layout, puzzle);
    layout.has_name_tags = layout.has_names || puzzle->max_weight > 0 || crossing_has_paces(puzzle);
    layout.is_crowd = layout.bank.rows > 2;
    if (layout.bank.rows > 4) layout.bank = grid_for(figures, 2.3);
    layout.hull = hull_for(layout.seats);
    layout.half_river =
        layout.hull.x + fmin(layout.hull.x / 2, 1.6) + (layout.is_bridge ? 1.6 : 1.1);
    layout.depth = (layout.bank.rows - 1) * row_depth(&layout) / 2;
    if (puzzle->island) {
        layout.island_radii = v3(grid_width(layout.island, SPOT_WIDTH) / 2 + 1.9, 0,
                                 (layout.island.rows - 1) * row_depth(&layout) / 2 + 1.9);
        layout.island_middle = v3(0, 0, layout.hull.z + 0.5 + layout.island_radii.z);
        layout.half_river = fmax(layout.half_river + 0.8, layout.island_radii.x + 1.1);
    }
    /* A crowd on the banks is moved back level with the island, to take up less height. */
    double setback = puzzle->island && layout.is_crowd ? fmax(layout.depth - layout.hull.z, 0) : 0;
    layout.front = setback - layout.depth;
    layout.depth += setback;
    double last_spot = layout.half_river + FIRST_SPOT_INLAND + grid_width(layout.bank, SPOT_WIDTH);
    layout.front_reach = last_spot + BANK_MARGIN;
    layout.reach = last_spot * widening(&layout, layout.depth) + BANK_MARGIN;
    return layout;
}

vec3s layout_spot(const Layout *layout, uint32_t landing, uint32_t figure) {
    if (landing == LANDING_ISLAND)
        return glms_vec3_add(
            v3_offset(layout->island_middle, 0, BANK_HEIGHT, 0),
            in_grid(layout->island, layout->spots[figure], SPOT_WIDTH, row_depth(layout)));
    double middle =
        layout->half_river + FIRST_SPOT_INLAND + grid_width(layout->bank, SPOT_WIDTH) / 2;
    vec3s spot =
        v3_offset(in_grid(layout->bank, layout->spots[figure], SPOT_WIDTH, row_depth(layout)),
                  middle, BANK_HEIGHT, (layout->front + layout->depth) / 2);
    double x = spot.x * widening(layout, spot.z);
    return v3(landing == LANDING_NEAR ? x : -x, spot.y, spot.z);
}

vec3s layout_dock(const Layout *layout, uint32_t landing) {
    double side = (double)LANDING_ISLAND - landing;
    return v3(side * (layout->half_river - (layout->is_bridge ? 0 : JETTY) - layout->hull.x), 0, 0);
}

vec3s layout_seat(const Layout *layout, uint32_t seat) {
    return v3_offset(in_grid(layout->seats, seat, SEAT_WIDTH, SEAT_DEPTH), 0,
                     layout->is_bridge ? BANK_HEIGHT + 0.03 : FLOOR_HEIGHT, 0);
}

bool layout_is_behind(const Layout *layout, uint32_t place, uint32_t figure) {
    Grid grid = place >= ABOARD           ? layout->seats
                : place == LANDING_ISLAND ? layout->island
                                          : layout->bank;
    return (place >= ABOARD ? place - ABOARD : layout->spots[figure]) / grid.columns + 1 <
           grid.rows;
}

double layout_spacing(const Layout *layout, uint32_t place, uint32_t figure) {
    if (place >= ABOARD) return SEAT_WIDTH;
    if (place == LANDING_ISLAND) return SPOT_WIDTH;
    return SPOT_WIDTH * widening(layout, layout_spot(layout, place, figure).z);
}

void layout_aim(const Layout *layout, bool is_backdrop, Camera *camera) {
    camera->field_of_view = layout->is_crowd ? 26 : 40;
    double half_view = tan(camera->field_of_view / 2 * PI / 180) * fmin(camera->aspect, 1.9);
    double range = fmax(layout->front_reach / half_view - layout->front * 0.9,
                        layout->reach / half_view - layout->depth * 0.9);
    bool is_deep = layout->island_radii.x > 0 || layout->seats.rows > 1;
    double elevation = (layout->is_crowd ? (layout->has_name_tags ? 40 : 33)
                        : is_deep        ? 27
                                         : 22) *
                       PI / 180;
    double pitch = elevation - camera->field_of_view * 0.16 * PI / 180;
    /* Behind a menu, the camera looks at the near bank from closer up and from one side. */
    double side = is_backdrop ? layout->front_reach * 0.45 : 0, swing = is_backdrop ? -0.3 : 0;
    if (is_backdrop) range *= 0.76;
    camera->eye =
        v3(side + range * sin(swing), range * sin(elevation), -range * cos(elevation) * cos(swing));
    /* The target is as far away as the river, because the haze begins beyond the target. */
    camera->target = v3_offset(camera->eye, -range * sin(swing) * cos(pitch), -range * sin(pitch),
                               range * cos(swing) * cos(pitch));
}

/* Returns the y positions in the picture of the furthest head and of the nearest foot. */
static vec2s extent_of(const Layout *layout, const Camera *camera) {
    double back = fmax(layout->depth, layout->hull.z - 0.8),
           front = fmax(0.4 - layout->front, layout->hull.z);
    if (layout->island_radii.x > 0)
        back =
            fmax(back, layout->island_middle.z + (layout->island.rows - 1) * row_depth(layout) / 2);
    vec2s head, foot;
    camera_project(camera, v3(0, BANK_HEIGHT + HEADROOM, back), &head);
    camera_project(camera, v3(0, 0, -front), &foot);
    return (vec2s){{head.y, foot.y}};
}

void layout_frame(const Layout *layout, double top, double bottom, Camera *camera) {
    enum { MAX_STEPS = 30 };
    vec2s extent = extent_of(layout, camera);
    for (int step = 0; step < MAX_STEPS && extent.y - extent.x > bottom - top; step++) {
        camera->eye = glms_vec3_scale(camera->eye, 1.02F);
        camera->target = glms_vec3_scale(camera->target, 1.02F);
        extent = extent_of(layout, camera);
    }
    camera->shift_y = 2 * (fmax(extent.y - bottom, 0) - fmax(top - extent.x, 0));
}

#include "client/window/views/crossing/world/layout.h"

#include "client/window/views/crossing/figure/sum_label.h"
#include "common/kinds/crossing/abbreviations.h"
#include "common/math/angle.h"

static const double SEAT_WIDTH = 1.36, GROUP_WIDTH = 2.8, WIDE_TAG_WIDTH = 2.1, HEADROOM = 1.8,
                    HALF_FIGURE = 0.8;
static const double JETTY = 0.55, FLOOR_HEIGHT = 0.2, ISLAND_SHORE = 1.55;
/* How far up the picture one row is from the next, in metres. */
static const double TIGHT_RISE = 1.25, RISE = 1.5, TAGGED_RISE = 2.3, CLOSE_UP_RISE = 2;

/* The least distances between neighbours on the screen, in units. Below the first two, a large
 * cast and a middling one are grouped. Below the last, a large cast is shown one landing at a time.
 */
enum { MIN_CROWD_SPACING = 52, MIN_SPACING = 38, MIN_WHOLE_SPACING = 38 };
/* Below the first distance, a finger needs larger figures at almost any price. Beyond the second,
 * they matter less than a simple picture with a horizon. */
enum { EASY_SPACING = 45, AMPLE_SPACING = 56 };
/* The height, in units, of the bars above and below the picture, and of a card of rules. */
enum { WIDE_BARS = 130, UPRIGHT_BARS = 200, UPRIGHT_RULES = 110 };
enum {
    SMALL_CAST = 8,
    LARGE_CAST = 13,
    MAX_WIDE_GROUPS = 4,
    MAX_GRID_ROWS = 12,
    MAX_EXTRA_WATER = 8
};

/* The choices from which the rest of a layout follows. */
typedef struct {
    uint32_t bank_rows, island_rows, seat_rows;
    double extra_water; /* widens an upright river, to fill a tall window */
} LayoutChoice;

vec3s layout_up(const Layout *layout) {
    return v3(0, cos(layout->lean * RADIANS_PER_DEGREE), sin(layout->lean * RADIANS_PER_DEGREE));
}

vec3s layout_from_river(const Layout *layout, RiverPoint point, double y) {
    return layout->is_upright ? v3(point.along, y, -point.across)
                              : v3(point.across, y, point.along);
}

RiverPoint layout_to_river(const Layout *layout, vec3s point) {
    return layout->is_upright ? (RiverPoint){-point.z, point.x} : (RiverPoint){point.x, point.z};
}

static vec3s ahead_of(const Layout *layout) {
    return glms_vec3_normalize(glms_vec3_sub(layout->target, layout->eye));
}

double layout_metre(const Layout *layout, vec3s point) {
    return 1.0 / glms_vec3_dot(glms_vec3_sub(point, layout->eye), ahead_of(layout));
}

static vec2s layout_project(const Layout *layout, vec3s point) {
    vec3s ahead = ahead_of(layout), offset = glms_vec3_sub(point, layout->eye);
    float depth = glms_vec3_dot(offset, ahead);
    return (vec2s){{offset.x / depth, (offset.z * ahead.y - offset.y * ahead.z) / depth}};
}

static Grid grid_for(const Layout *layout, uint32_t count, uint32_t rows, double spot_width) {
    Grid grid = {count, (count + rows - 1) / rows, rows, .spot_width = spot_width};
    grid.is_tight = rows == 2 && !layout->is_upright && !layout->groups_ashore;
    bool has_tag_gap = (layout->has_name_tags || layout->groups_ashore) && !grid.is_tight;
    double tagged_rise = layout->is_close_up ? CLOSE_UP_RISE : TAGGED_RISE;
    double rise = has_tag_gap ? tagged_rise : grid.is_tight ? TIGHT_RISE : RISE;
    grid.row_depth = rise / sin(layout->elevation * RADIANS_PER_DEGREE);
    grid.is_staggered = rows > 1 && !has_tag_gap;
    grid.half = v3((grid.columns - (grid.is_staggered ? 0.5 : 1)) * spot_width / 2, 0,
                   (rows - 1) * grid.row_depth / 2);
    return grid;
}

static vec3s in_grid(const Grid *grid, uint32_t index) {
    uint32_t row = index / grid->columns;
    double empty = row + 1 == grid->rows ? grid->columns * grid->rows - grid->count : 0;
    double shift = grid->is_staggered ? floor(empty / 2) + (row % 2 ? -0.25 : 0.25) : empty / 2;
    return v3((index % grid->columns + shift - (grid->columns - 1) / 2.0) * grid->spot_width, 0,
              grid->half.z - row * grid->row_depth);
}

/* Spots further back are spread wider, so that perspective leaves the columns upright. */
static vec3s spot_at(const Layout *layout, uint32_t landing, uint32_t index) {
    const Grid *grid = &layout->landings[landing], *near = &layout->landings[LANDING_NEAR];
    vec3s offset = in_grid(grid, index);
    if (landing == LANDING_FAR && !layout->is_upright) offset.x = -offset.x;
    vec3s spot = glms_vec3_add(grid->middle, offset);
    if (landing == LANDING_ISLAND) return spot;
    double widening = layout_metre(layout, v3_offset(near->middle, 0, 0, -near->half.z)) /
                      layout_metre(layout, spot);
    return v3(spot.x * widening, spot.y, spot.z);
}

vec3s layout_spot(const Layout *layout, uint32_t landing, uint32_t figure) {
    return spot_at(layout, landing, layout->spots[figure]);
}

vec3s layout_seat(const Layout *layout, uint32_t seat) {
    return v3_offset(in_grid(&layout->seats, seat), 0,
                     layout->is_bridge ? BANK_HEIGHT + 0.03 : FLOOR_HEIGHT, 0);
}

const Grid *layout_grid(const Layout *layout, uint32_t place) {
    return place >= ABOARD ? &layout->seats : &layout->landings[place];
}

uint32_t layout_index(const Layout *layout, uint32_t place, uint32_t figure) {
    return place < ABOARD || layout->groups_aboard ? layout->spots[figure] : place - ABOARD;
}

static double elevation_for(const Layout *layout, LayoutChoice choice, bool has_island) {
    if (layout->is_upright) return 40;
    uint32_t afloat = choice.seat_rows + (has_island ? choice.island_rows : 0);
    uint32_t rows = choice.bank_rows > afloat ? choice.bank_rows : afloat;
    return rows > 3 ? 36 : rows == 3 ? 29 : afloat > 1 ? 26 : 22;
}

static void place_wide(Layout *layout) {
    Grid *near = &layout->landings[LANDING_NEAR], *island = &layout->landings[LANDING_ISLAND];
    vec3s hull = layout->hull, radii = layout->island_radii;
    layout->half_river = fmax(hull.x + (layout->is_bridge ? 2 : 1.9), radii.x + 1.3);
    double setback = radii.x > 0 ? fmax(near->half.z - hull.z, 0) : 0;
    near->middle =
        v3(layout->half_river + 0.6 + near->spot_width / 2 + near->half.x, BANK_HEIGHT, setback);
    layout->landings[LANDING_FAR].middle = v3(-near->middle.x, BANK_HEIGHT, setback);
    island->middle = v3(0, BANK_HEIGHT, hull.z + 0.9 + radii.z);
    double dock = layout->half_river - (layout->is_bridge ? 0 : JETTY) - hull.x;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++)
        layout->docks[landing] = v3(((double)LANDING_ISLAND - landing) * dock, 0, 0);
}

/* The boat moors alongside each bank. The rows stand far enough inland for no head on the near
 * bank to hide a passenger, and for no passenger to hide the far bank. */
static void place_upright(Layout *layout, double extra_water) {
    Grid *near = &layout->landings[LANDING_NEAR], *island = &layout->landings[LANDING_ISLAND];
    vec3s hull = layout->hull, radii = layout->island_radii;
    bool has_island = radii.x > 0;
    layout->half_river = fmax(hull.z + 1.75, radii.z + 0.9) + extra_water / 2;
    double tag_space = layout->has_name_tags ? 0.7 : 0;
    double inland = layout->drawn_per_group > 1 ? 3.6 : 2.9;
    near->middle = v3(0, BANK_HEIGHT, -layout->half_river - inland - near->half.z);
    layout->landings[LANDING_FAR].middle =
        v3(0, BANK_HEIGHT, layout->half_river + 1.6 + tag_space + near->half.z);
    island->middle = v3(hull.x + JETTY / 2, BANK_HEIGHT, 0);
    double lane = has_island ? -radii.x - JETTY / 2 : 0;
    double slant = has_island || layout->is_bridge ? 0 : clamp(near->half.x - hull.x, 0.6, 1.4);
    double dock = layout->half_river - (layout->is_bridge ? 0 : JETTY) - hull.z;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        double side = (double)LANDING_ISLAND - landing;
        layout->docks[landing] = v3(lane + side * slant, 0, -side * dock);
    }
}

/* A low eye is close, so that the horizon is in the picture. A high one is far away, so that the
 * figures at the back are nearly as large as those in front. */
static void place_eye(Layout *layout) {
    const Grid *near = &layout->landings[LANDING_NEAR], *far = &layout->landings[LANDING_FAR];
    double reach = near->middle.x + near->half.x + HALF_FIGURE;
    double range = layout->is_upright
                       ? 2.6 * (far->middle.z - near->middle.z + 2 * near->half.z) + reach
                       : reach * (1.55 + fmax(layout->elevation - 22, 0) * 0.11) + near->half.z;
    double up = layout->elevation * RADIANS_PER_DEGREE,
           pitch = up - (layout->is_upright ? 0 : 6) * RADIANS_PER_DEGREE;
    layout->eye = v3(0, range * sin(up), -range * cos(up));
    /* The target is as far away as the river, because the haze begins beyond the target. */
    layout->target = v3_offset(layout->eye, 0, -range * sin(pitch), range * cos(pitch));
}

/* Extends the ground to something that stands at `foot`, and returns its outline in the picture. */
static Rect extend_ground(Layout *layout, vec3s foot, double half_width, double height) {
    layout->ground.low = glms_vec3_minv(layout->ground.low, v3_offset(foot, -half_width, 0, 0));
    layout->ground.high = glms_vec3_maxv(layout->ground.high, v3_offset(foot, half_width, 0, 0));
    vec2s at = layout_project(layout, foot);
    double metre = layout_metre(layout, foot), below = layout->has_name_tags ? 0.7 : 0.3;
    return (Rect){at.x - half_width * metre, at.y - height * metre, 2 * half_width * metre,
                  (height + below) * metre};
}

static void measure(Layout *layout) {
    layout->whole = layout->opening = (Rect){0};
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        const Grid *grid = &layout->landings[landing];
        if (landing == LANDING_ISLAND && layout->island_radii.x == 0) continue;
        bool has_gauge_above =
            layout->is_upright && landing == LANDING_NEAR && layout->seats.rows > 1;
        vec3s dock = layout->docks[landing], hull = layout->hull;
        Rect seen =
            rect_union(extend_ground(layout, v3_offset(dock, 0, 0, -hull.z), hull.x, 0),
                       extend_ground(layout, v3_offset(dock, 0, FLOOR_HEIGHT, layout->seats.half.z),
                                     hull.x, HEADROOM + (has_gauge_above ? 1 : 0)));
        double height = HEADROOM + (grid->is_tight && layout->has_name_tags ? 0.5 : 0);
        if (layout->drawn_per_group > 1) height += 0.4;
        double half_width = grid->spot_width / 2 + (layout->is_upright ? 0.05 : 0.4);
        Rect *crowd = &layout->crowds[landing];
        *crowd = (Rect){0};
        for (uint32_t index = 0; index < grid->count; index++) {
            Rect spot = extend_ground(layout, spot_at(layout, landing, index), half_width, height);
            *crowd = rect_union(*crowd, spot);
            if (layout->spot_starts[index] == landing)
                layout->opening = rect_union(layout->opening, spot);
        }
        if (layout->boat_start == landing) layout->opening = rect_union(layout->opening, seen);
        layout->close_ups[landing] = rect_union(seen, *crowd);
        layout->whole = rect_union(layout->whole, layout->close_ups[landing]);
    }
}

/* `layout` has its flags and the counts of its grids. */
static Layout arrange(Layout layout, LayoutChoice choice, bool has_island) {
    layout.elevation = elevation_for(&layout, choice, has_island);
    layout.lean = layout.elevation - 17;
    double spot_width = layout.drawn_per_group > 1 ? GROUP_WIDTH
                        : layout.has_wide_tags     ? WIDE_TAG_WIDTH
                                                   : SPOT_WIDTH;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++)
        layout.landings[landing] =
            grid_for(&layout, layout.landings[landing].count,
                     landing == LANDING_ISLAND ? choice.island_rows : choice.bank_rows, spot_width);
    layout.seats = grid_for(&layout, layout.seats.count, choice.seat_rows,
                            layout.has_wide_tags ? WIDE_TAG_WIDTH : SEAT_WIDTH);
    layout.hull = v3(layout.seats.half.x + (choice.seat_rows > 1 ? 1.5 : 1.15), 0.48,
                     0.83 + layout.seats.half.z * 1.2);
    vec3s island = layout.landings[LANDING_ISLAND].half;
    if (has_island)
        layout.island_radii = v3_offset(island, ISLAND_SHORE + (spot_width - SPOT_WIDTH) / 2 + 0.15,
                                        0, ISLAND_SHORE + 0.2);
    if (layout.is_upright)
        place_upright(&layout, choice.extra_water);
    else
        place_wide(&layout);
    place_eye(&layout);
    measure(&layout);
    return layout;
}

double length_to_fit(Rect picture, Rect space) {
    return fmin(space.width / picture.width, space.height / picture.height);
}

/* Returns the distance on the screen between the neighbours that are furthest away. */
static double spacing_in(const Layout *layout, Rect space) {
    double scale = layout->is_close_up ? INFINITY : length_to_fit(layout->whole, space);
    for (uint32_t landing = 0; layout->is_close_up && landing < LANDING_COUNT; landing++)
        if (layout->close_ups[landing].width > 0)
            scale = fmin(scale, length_to_fit(layout->close_ups[landing], space));
    return scale * SPOT_WIDTH * layout_metre(layout, v3(0, BANK_HEIGHT, layout->ground.high.z));
}

static bool fills_every_row(uint32_t count, uint32_t rows) {
    return (count + rows - 1) / rows * (rows - 1) < count;
}

/* Tries every number of rows. Fewer rows are easier to read, so more must gain something. */
static Layout best_arrangement(Layout plan, bool has_island, Rect space) {
    uint32_t spots = plan.landings[LANDING_NEAR].count;
    LayoutChoice best = {1, 1, 1, 0};
    double best_score = 0;
    /* An upright picture must also look well beneath the rules, as it is first seen. */
    Rect first = space;
    if (plan.is_upright && !plan.is_close_up)
        first.height = fmax(space.height - UPRIGHT_RULES, space.height / 2);
    for (uint32_t i = 0; i < MAX_GRID_ROWS * MAX_GRID_ROWS * (has_island ? MAX_GRID_ROWS : 1);
         i++) {
        LayoutChoice choice = {i % MAX_GRID_ROWS + 1, i / MAX_GRID_ROWS / MAX_GRID_ROWS + 1,
                               i / MAX_GRID_ROWS % MAX_GRID_ROWS + 1, 0};
        if (!fills_every_row(spots, choice.bank_rows) ||
            !fills_every_row(spots, choice.island_rows) ||
            !fills_every_row(plan.seats.count, choice.seat_rows))
            continue;
        Layout layout = arrange(plan, choice, has_island);
        /* Such a boat would be wider than it is long. */
        if (layout.seats.rows > layout.seats.columns + 1) continue;
        double size = sqrt(spacing_in(&layout, space) * spacing_in(&layout, first)) / AMPLE_SPACING;
        double ease_of_touch = fmin(spacing_in(&layout, space) / EASY_SPACING, 1);
        double score = (size > 1 && !plan.is_upright ? sqrt(size) : size) * pow(ease_of_touch, 4) *
                       pow(fmax(choice.bank_rows, plan.is_upright ? 1 : 2), -0.1) *
                       pow(choice.seat_rows, -0.2) * pow(choice.island_rows, -0.02) *
                       pow(layout.elevation, -0.3);
        if (score > best_score) best_score = score, best = choice;
    }
    Layout layout = arrange(plan, best, has_island);
    double least = 0.98 * spacing_in(&layout, first);
    while (plan.is_upright && !plan.is_close_up && best.extra_water < MAX_EXTRA_WATER) {
        best.extra_water += 0.5;
        Layout wider = arrange(plan, best, has_island);
        if (spacing_in(&wider, first) < least) break;
        layout = wider;
    }
    return layout;
}

/* A group has one spot, which is that of its role. */
static void assign_spots(Layout *plan, const CrossingSpec *puzzle) {
    uint32_t spots = plan->groups_ashore ? puzzle->role_count : puzzle->figure_count;
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        uint32_t role = crossing_role_of(puzzle, figure), own = plan->groups_ashore ? role : figure;
        plan->spots[figure] = 0;
        for (uint32_t other = 0; other < spots; other++) {
            uint32_t its_role = plan->groups_ashore ? other : crossing_role_of(puzzle, other);
            if (puzzle->roles[its_role].looks.size_percent + (other < own) >
                puzzle->roles[role].looks.size_percent)
                plan->spots[figure]++;
        }
        plan->spot_starts[plan->spots[figure]] = (uint8_t)puzzle->roles[role].start;
    }
    uint32_t seats = puzzle->seats < puzzle->figure_count ? puzzle->seats : puzzle->figure_count;
    plan->groups_aboard = plan->groups_ashore && seats > spots && seats > MAX_WIDE_GROUPS;
    plan->drawn_per_group = plan->groups_ashore && spots <= MAX_WIDE_GROUPS ? 3 : 1;
    plan->seats.count = plan->groups_aboard ? spots : seats;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++)
        plan->landings[landing].count = spots;
}

/* The space that the cards usually leave. It does not follow them, so nobody changes rows. */
static Rect usual_space(double width, double height) {
    double covered = width < height ? UPRIGHT_BARS : WIDE_BARS;
    return (Rect){0, 0, width - 16, fmax(height - covered, height / 2)};
}

/* Fills in what follows from the puzzle alone. */
static Layout plan_for(const CrossingSpec *puzzle) {
    Layout plan = {.is_bridge = puzzle->setting == SETTING_BRIDGE,
                   .has_names = cast_needs_names(puzzle),
                   .boat_start = puzzle->boat_start,
                   .starts_near = puzzle->boat_start == LANDING_NEAR};
    bool has_weights = puzzle->max_weight > 0, has_paces = crossing_has_paces(puzzle);
    plan.has_wide_tags = (has_weights && has_paces) || cast_has_sum_labels(puzzle);
    plan.has_name_tags = plan.has_names || plan.has_wide_tags || has_weights || has_paces;
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++) {
        plan.starts_near &= role->start == LANDING_NEAR;
        if (role->goal != ANY_LANDING) plan.goals |= 1U << role->goal;
    }
    return plan;
}

Layout layout_for(const CrossingSpec *puzzle, double width, double height) {
    Layout plan = plan_for(puzzle);
    plan.is_upright = width < height;
    Rect space = usual_space(width, height);
    assign_spots(&plan, puzzle);
    Layout layout = best_arrangement(plan, puzzle->island, space);
    bool is_crowd = puzzle->figure_count >= LARGE_CAST;
    double least = is_crowd                            ? MIN_CROWD_SPACING
                   : puzzle->figure_count > SMALL_CAST ? MIN_SPACING
                                                       : 0;
    if (spacing_in(&layout, space) < least && puzzle->role_count < puzzle->figure_count) {
        Layout grouped_plan = plan;
        grouped_plan.groups_ashore = true;
        assign_spots(&grouped_plan, puzzle);
        Layout grouped = best_arrangement(grouped_plan, puzzle->island, space);
        if (spacing_in(&grouped, space) > spacing_in(&layout, space))
            plan = grouped_plan, layout = grouped;
    }
    plan.is_close_up = is_crowd && spacing_in(&layout, space) < MIN_WHOLE_SPACING;
    if (plan.is_close_up) layout = best_arrangement(plan, puzzle->island, space);
    layout.usual_length =
        length_to_fit(layout.is_close_up ? layout.close_ups[LANDING_NEAR] : layout.whole, space);
    return layout;
}

Layout layout_for_picture(const CrossingSpec *puzzle) {
    Layout layout = layout_for(puzzle, 1280, 720);
    layout.elevation -= 2;

    place_eye(&layout);
    measure(&layout);
    return layout;
}

bool layouts_match(const Layout *a, const Layout *b) {
    return a->is_upright == b->is_upright && a->groups_ashore == b->groups_ashore &&
           a->half_river == b->half_river && glms_vec3_eqv(a->hull, b->hull) &&
           glms_vec3_eqv(a->island_radii, b->island_radii) && glms_vec3_eqv(a->eye, b->eye);
}

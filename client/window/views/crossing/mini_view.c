#include "client/window/views/crossing/mini_view.h"

#include "client/window/ui/labels.h"
#include "client/window/views/crossing/goal_marks.h"

#define WATER 0x7DBBDDFFU
#define GRASS 0xBFDCA2FFU
#define RIPPLE 0xA5D3EBFFU
#define WOOD 0xA9764AFFU
#define GUNWALE 0x7C4F2CFFU

/* The sizes are the heights of portraits. */
enum { MAX_SIZE = 140, LEGIBLE_SIZE = 28, MIN_SIZE_FOR_COUNT = 12, CORNER = 7 };
enum { MIN_SIZE_FOR_GOAL = 18, MIN_GOAL_MARK = 10, MAX_GOAL_MARK = 22 };

static const double BANK_SHARE = 0.34;
/* A figure is narrower than its square portrait, so neighbours can stand this close. */
static const double SPACING = 0.84;

typedef struct {
    const CrossingView *view;
    const CrossingState *crossing;
    Ui *ui;
} MiniView;

/* Rows of spots for portraits, in the middle of a box. */
typedef struct {
    Rect frame;
    double size;
    uint32_t columns;
} Spots;

/* The spots are as large as will fit. */
static Spots spots_in(Rect box, uint32_t count) {
    Spots spots = {.columns = 1};
    for (uint32_t rows = 1; rows <= count; rows++) {
        uint32_t across = (count + rows - 1) / rows;
        double size = fmin(fmin(box.width / across / SPACING, box.height / rows), MAX_SIZE);
        if (size > spots.size)
            spots = (Spots){rect_centred(box, size * SPACING * across, size * rows), size, across};
    }
    return spots;
}

static Rect spot_box(const Spots *spots, uint32_t spot) {
    uint32_t row = spot / spots->columns, column = spot % spots->columns;
    Rect cell = {spots->frame.x + column * spots->size * SPACING,
                 spots->frame.y + row * spots->size, spots->size * SPACING, spots->size};
    return rect_centred(cell, spots->size, spots->size);
}

static bool is_at(const MiniView *mini, uint32_t figure, uint32_t place) {
    uint32_t at = mini->crossing->places[figure];
    return place == ABOARD ? at >= ABOARD : at == place;
}

static void draw_portrait(const MiniView *mini, uint32_t role, uint32_t place, Rect box) {
    const CrossingSpec *puzzle = mini->view->puzzle;
    portraits_draw(&mini->view->portraits, puzzle, role, mini->ui, box);
    uint32_t goal = puzzle->roles[role].goal,
             landing = place == ABOARD ? mini->crossing->boat : place;
    if (goal == ANY_LANDING || box.width < MIN_SIZE_FOR_GOAL || crossing_has_usual_goal(puzzle))
        return;
    double size = clamp(round(box.width * 0.34), MIN_GOAL_MARK, MAX_GOAL_MARK);
    bool is_afloat = place == ABOARD && !crossing_is_docked(mini->crossing);
    /* The far bank is on the left. */
    bool is_leftwards = goal == LANDING_FAR || (goal == LANDING_ISLAND && landing == LANDING_NEAR);
    goal_mark_draw(mini->ui,
                   (Rect){box.x + box.width * (1 + SPACING) / 2 - size, box.y, size, size},
                   landing == goal && !is_afloat, is_leftwards ? PI : 0);
}

static void draw_count(Ui *ui, Rect portrait, uint32_t count) {
    TextStyle style =
        bold_centred(portrait.height > 1.5 * LEGIBLE_SIZE ? TEXT_BODY : TEXT_TINY, WHITE);
    const char *text = FORMAT("%u", count);
    double height = style.size + 3, width = fmax(height, ui_measure(ui, text, style, 0).width + 4);
    Rect disc = {portrait.x + portrait.width * (1 + SPACING) / 2 - width + 4,
                 portrait.y + portrait.height - height, width, height};
    ui_box(ui, rect_grown(disc, 0.5), COLOUR_TEXT, height / 2);
    ui_label(ui, rect_grown(disc, 2), text, style);
}

/* Each role that is there has one portrait, with a count if there are several of it. */
static void draw_groups(const MiniView *mini, Rect box, uint32_t place) {
    const CrossingSpec *puzzle = mini->view->puzzle;
    uint32_t counts[MAX_ROLES] = {0}, groups = 0;
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        if (is_at(mini, figure, place)) groups += counts[crossing_role_of(puzzle, figure)]++ == 0;
    /* A lone group would otherwise be far larger than the figures on the other boards. */
    Spots spots = spots_in(box, groups > 2 ? groups : 2);
    for (uint32_t role = 0, spot = 0; role < puzzle->role_count; role++)
        if (counts[role] > 0) draw_portrait(mini, role, place, spot_box(&spots, spot++));
    for (uint32_t role = 0, spot = 0; role < puzzle->role_count; spot += (counts[role++] > 0))
        if (counts[role] > 1 && spots.size >= MIN_SIZE_FOR_COUNT)
            draw_count(mini->ui, spot_box(&spots, spot), counts[role]);
}

/* Where they are large enough, each figure has its own spot on a landing, or its seat. */
static void draw_figures(const MiniView *mini, Rect box, uint32_t place, uint32_t spot_count) {
    const CrossingSpec *puzzle = mini->view->puzzle;
    Spots spots = spots_in(box, spot_count);
    if (spots.size < LEGIBLE_SIZE && spot_count > 2) {
        draw_groups(mini, box, place);
        return;
    }
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        uint32_t spot = place == ABOARD ? mini->crossing->places[figure] - ABOARD : figure;
        if (is_at(mini, figure, place))
            draw_portrait(mini, crossing_role_of(puzzle, figure), place, spot_box(&spots, spot));
    }
}

static void mark_loss(const MiniView *mini, Rect box, uint32_t place) {
    const CrossingState *crossing = mini->crossing;
    if (crossing_is_lost(mini->view->puzzle, crossing) &&
        place == (crossing->broken_rule ? crossing->broken_at : ABOARD))
        ui_shape(mini->ui, (Shape2d){box, COLOUR_BAD, CORNER, .outline = 2.5});
}

static void draw_landing(const MiniView *mini, Rect box, Landing which) {
    ui_box(mini->ui, box, GRASS, CORNER);
    draw_figures(mini, rect_grown(box, -2), which, mini->view->puzzle->figure_count);
    mark_loss(mini, box, which);
}

/* The hull is the lower half of a rounded box. */
static void draw_hull(Ui *ui, Rect hull) {
    Rect outer = ui->clip;
    ui->clip = outer.width > 0 ? rect_intersection(hull, outer) : hull;
    if (ui->clip.width > 0)
        ui_box(ui, (Rect){hull.x, hull.y - hull.height, hull.width, 2 * hull.height}, WOOD,
               fmin(hull.height, hull.width / 2));
    ui->clip = outer;
    double rim = fmax(hull.height / 4, 2);
    ui_box(ui, (Rect){hull.x - 1, hull.y - rim / 2, hull.width + 2, rim}, GUNWALE, rim / 2);
}

static void draw_water(Ui *ui, Rect water) {
    static const struct {
        double x, y;
    } ripples[] = {{0.18, 0.1}, {0.58, 0.2}, {0.12, 0.84}, {0.55, 0.92}};
    ui_box(ui, (Rect){water.x - CORNER, water.y, water.width + 2 * CORNER, water.height}, WATER, 0);
    double thickness = fmax(water.height / 60, 1.5);
    for (size_t i = 0; i < COUNT_OF(ripples); i++)
        ui_box(ui,
               (Rect){water.x + water.width * ripples[i].x, water.y + water.height * ripples[i].y,
                      water.width * 0.26, thickness},
               RIPPLE, thickness / 2);
}

static void draw_boat(const MiniView *mini, Rect water, double ticks_since) {
    const CrossingSpec *puzzle = mini->view->puzzle;
    const CrossingState *crossing = mini->crossing;
    uint32_t seats = puzzle->seats < puzzle->figure_count ? puzzle->seats : puzzle->figure_count;
    Rect limit = {0, 0, water.width * 0.68, water.height * (puzzle->island ? 0.75 : 0.55)};
    Rect deck = spots_in(limit, seats).frame;
    double trip = crossing->motion == MOTION_TRIP
                      ? smoothstep(0, TRIP_TICKS, crossing->motion_ticks + ticks_since)
                      : 0,
           way = lerp(crossing->boat, crossing->heading, trip) / LANDING_FAR,
           depth = clamp(deck.height * 0.4, 7, 28);
    if (crossing->motion == MOTION_TRIP && !crossing_is_lost(puzzle, crossing))
        ui_animate(mini->ui);
    deck.x = water.x + 2 + (water.width - 4 - deck.width) * (1 - way);
    deck.y = water.y + (water.height - deck.height - depth / 2) / 2;
    Rect hull = {deck.x - 1, deck.y + deck.height - depth / 2, deck.width + 2, depth};
    bool is_bridge = puzzle->setting == SETTING_BRIDGE;
    if (is_bridge) {
        ui_box(mini->ui, (Rect){water.x, hull.y, water.width, depth / 2}, WOOD, 0);
        ui_box(mini->ui, (Rect){hull.x, hull.y, hull.width, depth / 2}, GOLD, depth / 4);
    }
    draw_figures(mini, deck, ABOARD, seats);
    if (!is_bridge) draw_hull(mini->ui, hull);
    mark_loss(mini, (Rect){hull.x, deck.y, hull.width, deck.height + depth / 2}, ABOARD);
}

/* A bar along the bottom of the water shows how much of the limit on the cost is left. */
static void draw_cost_left(const MiniView *mini, Rect water) {
    double height = clamp(round(water.height / 16), 3, 8);
    water = rect_grown(water, -3);
    Rect bar = rect_cut_bottom(&water, height, 0);
    ui_box(mini->ui, bar, COLOUR_DARK, height / 2);
    bar.width *= torch_fuel(mini->view->puzzle, mini->crossing, 1);
    if (bar.width > 0) ui_box(mini->ui, bar, GOLD, fmin(height, bar.width) / 2);
}

void mini_view_draw(const void *self, const ClientGame *game, double ticks_since, Ui *ui,
                    Rect box) {
    const CrossingView *view = self;
    MiniView mini = {view, game->state, ui};
    double bank = box.width * BANK_SHARE;
    draw_water(ui, rect_centred(box, box.width - 2 * bank, box.height));
    draw_landing(&mini, rect_cut_left(&box, bank, 0), LANDING_FAR);
    draw_landing(&mini, rect_cut_right(&box, bank, 0), LANDING_NEAR);
    if (view->puzzle->island) {
        Rect island = rect_cut_top(&box, box.height * 0.58, 0);
        draw_landing(&mini, rect_grown(island, -fmin(island.width, island.height) * 0.08),
                     LANDING_ISLAND);
    }
    if (view->puzzle->max_cost > 0) draw_cost_left(&mini, box);
    draw_boat(&mini, box, ticks_since);
}

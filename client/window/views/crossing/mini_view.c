#include "client/window/views/crossing/mini_view.h"

#include "client/window/views/crossing/view_state.h"

#define WATER 0x5C9FCBFFU
#define GRASS 0xA9CD8BFFU
#define WOOD 0x8A5A33FFU

enum { MAX_TOKEN_SIZE = 44, MIN_LABELLED_TOKEN = 20, MIN_OUTLINED_TOKEN = 6 };

static const double BANK_SHARE = 0.3;

typedef struct {
    const CrossingView *view;
    const CrossingState *crossing;
    Ui *ui;
    bool has_labels;
} MiniView;

/* Returns the largest size at which `count` squares fit in a box, and sets how many go in a row. */
static double grid_cell_size(Rect box, uint32_t count, uint32_t *columns) {
    double best = 0;
    *columns = 1;
    for (uint32_t rows = 1; rows <= count; rows++) {
        uint32_t across = (count + rows - 1) / rows;
        double size = fmin(fmin(box.width / across, box.height / rows), MAX_TOKEN_SIZE);
        if (size > best) best = size, *columns = across;
    }
    return best;
}

static void draw_token(const MiniView *mini, Rect cell, uint32_t figure) {
    Ui *ui = mini->ui;
    uint32_t role = crossing_role_of(mini->view->puzzle, figure);
    const Appearance *looks = &mini->view->puzzle->roles[role].looks;
    Rect box = rect_grown(cell, -cell.width * 0.07);
    double radius = box.width * (looks->shape == SHAPE_CUBE ? 0.15 : 0.5);
    ui_box(ui, box, looks->colour << 8 | 0xFF, radius);
    if (box.width >= MIN_OUTLINED_TOKEN)
        ui_shape(ui, (Shape2d){box, COLOUR_OVERLAY, radius, .outline = 1});
    if (!mini->has_labels || box.width < MIN_LABELLED_TOKEN) return;
    bool is_light = glms_vec3_dot(rgb(looks->colour), v3(0.3, 0.6, 0.1)) > 0.45F;
    ui_label(ui, rect_grown(box, 6), mini->view->abbreviations.of[role],
             (TextStyle){box.width < 30 ? 9 : 12, is_light ? COLOUR_TEXT : WHITE, true, true,
                         .lines = 1});
}

/* Each figure has a fixed spot on a landing, and is drawn at its seat in the boat. */
static void draw_figures(const MiniView *mini, Rect box, uint32_t place, uint32_t spots) {
    uint32_t columns;
    double size = grid_cell_size(box, spots, &columns),
           left = box.x + (box.width - size * columns) / 2,
           top = box.y + (box.height - size * ceil((double)spots / columns)) / 2;
    for (uint32_t figure = 0; figure < mini->view->puzzle->figure_count; figure++) {
        uint32_t at = mini->crossing->places[figure];
        if (place == ABOARD ? at < ABOARD : at != place) continue;
        uint32_t spot = place == ABOARD ? at - ABOARD : figure, row = spot / columns;
        draw_token(mini, (Rect){left + spot % columns * size, top + row * size, size, size},
                   figure);
    }
}

static void mark_loss(const MiniView *mini, Rect box, uint32_t place) {
    if (mini->crossing->broken_rule && mini->crossing->broken_at == place)
        ui_shape(mini->ui, (Shape2d){box, COLOUR_BAD, 3, .outline = 2});
}

static void draw_landing(const MiniView *mini, Rect box, Landing which) {
    ui_box(mini->ui, box, GRASS, 3);
    draw_figures(mini, rect_grown(box, -1), which, mini->view->puzzle->figure_count);
    mark_loss(mini, box, which);
}

static void draw_boat(const MiniView *mini, Rect water, double ticks_since) {
    const CrossingSpec *puzzle = mini->view->puzzle;
    const CrossingState *crossing = mini->crossing;
    uint32_t seats = puzzle->seats < puzzle->figure_count ? puzzle->seats : puzzle->figure_count,
             columns;
    Rect limit = {0, 0, water.width * 0.62, water.height * (puzzle->island ? 0.85 : 0.6)};
    double size = grid_cell_size(limit, seats, &columns), rim = fmax(size * 0.12, 1),
           trip = crossing->motion == MOTION_TRIP
                      ? smoothstep(0, TRIP_TICKS, crossing->motion_ticks + ticks_since)
                      : 0,
           way = lerp(crossing->boat, crossing->heading, trip) / LANDING_FAR;
    Rect hull = {0, 0, size * columns + 2 * rim, size * ceil((double)seats / columns) + 2 * rim};
    hull.x = water.x + (water.width - hull.width) * (1 - way);
    hull.y = water.y + (water.height - hull.height) / 2;
    bool is_bridge = puzzle->setting == SETTING_BRIDGE;
    if (is_bridge) ui_box(mini->ui, (Rect){water.x, hull.y, water.width, hull.height}, WOOD, 0);
    ui_box(mini->ui, hull, is_bridge ? GOLD : WOOD, size * 0.4);
    draw_figures(mini, rect_grown(hull, -rim), ABOARD, seats);
    mark_loss(mini, hull, ABOARD);
}

void mini_view_draw(const void *self, const ClientGame *game, double ticks_since, Ui *ui,
                    Rect box) {
    const CrossingView *view = self;
    MiniView mini = {view, game->state, ui, view->puzzle->role_count > 2};
    double bank = box.width * BANK_SHARE;
    ui_box(ui, box, WATER, 3);
    draw_landing(&mini, rect_cut_left(&box, bank, 0), LANDING_FAR);
    draw_landing(&mini, rect_cut_right(&box, bank, 0), LANDING_NEAR);
    if (view->puzzle->island) {
        Rect island = rect_cut_top(&box, box.height * 0.58, 0);
        island.x += island.width * 0.12;
        island.width *= 0.76;
        draw_landing(&mini, island, LANDING_ISLAND);
    }
    draw_boat(&mini, box, ticks_since);
}

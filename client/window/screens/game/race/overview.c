#include "client/window/screens/game/race/overview.h"

#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/screens/game/race/standings.h"

enum { MAX_BOARD_WIDTH = 520, SMALL_BOARD = 150, WIDE_BOARD = 230 };

static const double BOARD_ASPECT = 2.1; /* a board's width over its height */

static size_t columns_for(Rect place, size_t count) {
    size_t best = 1;
    double best_width = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        double rows = ceil((double)count / (double)columns),
               width = fmin(place.width / (double)columns, place.height / rows * BOARD_ASPECT);
        if (width > best_width) {
            best = columns;
            best_width = width;
        }
    }
    return best;
}

static void draw_caption(Ui *ui, Rect row, const Standing *standing, double size) {
    Buffer text = {0};
    if (standing->place) describe_place(standing->place, &text);
    if (standing->place && row.width >= SMALL_BOARD) buffer_append_text(&text, " · ");
    if (!standing->place || row.width >= SMALL_BOARD) describe_progress(standing, &text);
    if (standing->cost > 0 && row.width >= WIDE_BOARD)
        buffer_printf(&text, _(" · cost %u"), standing->cost);
    if (standing->assisted) buffer_append_text(&text, "*");
    TextStyle style = {size, standing->place ? COLOUR_TEXT : standing_colour(standing),
                       standing->place > 0, .lines = 1};
    /* On the smallest boards only the bar shows progress, which leaves room for the name. */
    bool is_notable = standing->outcome != OUTCOME_RACING || standing->assisted;
    if (is_notable || row.width >= SMALL_BOARD) {
        double width = ui_measure(ui, buffer_text(&text), style, 0).width + 1;
        ui_label(ui, rect_cut_right(&row, width, 2), buffer_text(&text), style);
    }
    buffer_free(&text);
    ui_label(ui, row, standing->name, bold_style(size, COLOUR_TEXT));
}

static void draw_board(RaceScreenState *state, ScreenContext *ctx, Rect box, uint32_t index) {
    Ui *ui = ctx->ui;
    const ViewHost *host = ctx->host;
    const ClientRoom *room = ctx->room;
    const Standing *standing = &room->race.standings[index];

    if (client_game_is_visible(host->frame.game) && pressable(ui, FORMAT("copy %u", index), box))
        race_follow_game(state, ctx, index);
    ui_box(ui, box,
           standing->place                     ? place_colour(standing->place)
           : standing->outcome == OUTCOME_LOST ? 0xF6D5CCFF
           : ui_is_hovered(ui, box)            ? COLOUR_BUTTON_HOVER
                                               : COLOUR_CARD | 0xFF,
           5);
    double size = box.width < SMALL_BOARD ? 11 : box.width < WIDE_BOARD ? TEXT_SMALL : TEXT_BODY;
    Rect inner = rect_grown(box, box.width < SMALL_BOARD ? -2 : -5);
    draw_caption(ui, rect_cut_top(&inner, size + 2, box.width < SMALL_BOARD ? 0 : 4), standing,
                 size);
    const ClientGame *game = index < room->games.count ? &room->games.items[index] : NULL;
    if (host->view->draw_mini && game && client_game_is_visible(game))
        host->view->draw_mini(host->self, game,
                              client_room_ticks_since(room, game, platform_now_ms()), ui,
                              rect_cut_top(&inner, inner.height - size / 3.5 - 1, 1));
    double thickness = fmin(inner.height, 10);
    standing_progress_bar(
        ui, (Rect){inner.x, inner.y + (inner.height - thickness) / 2, inner.width, thickness},
        standing);
}

/* The boards are in the order of their games, so they stay put when the standings change. */
void overview_grid(RaceScreenState *state, ScreenContext *ctx, Rect place) {
    Ui *ui = ctx->ui;
    Rect window = rect_grown((Rect){0, 0, ui->width, ui->height}, 2);
    /* A click on a card must not reach the board beneath it. */
    if (ui->pointer_is_taken) ui_clicked(ui, window);
    if (ui_command(ui, BIND_BOARDS)) race_follow_game(state, ctx, client_room_you(ctx->room)->game);
    ui->draws_beneath = true;
    ui_box(ui, window, COLOUR_DARK | 0xFF, 0);
    uint32_t games[MAX_GAMES];
    size_t count = client_race_order(current_race(ctx), games), columns = columns_for(place, count);
    bool has_pictures = ctx->host->view->draw_mini && client_game_is_visible(ctx->frame->game);
    double rows = ceil((double)count / (double)columns), gap = count > 16 ? 3 : GAP,
           width = fmin((place.width + gap) / (double)columns, MAX_BOARD_WIDTH),
           height = fmin((place.height + gap) / rows, has_pictures ? width / 1.5 : 64),
           left = place.x + (place.width + gap - width * (double)columns) / 2,
           top = place.y + (place.height + gap - height * rows) / 2;
    for (uint32_t game = 0; game < count; game++) {
        size_t row = game / columns, column = game % columns;
        draw_board(state, ctx,
                   (Rect){left + (double)column * width, top + (double)row * height, width - gap,
                          height - gap},
                   game);
    }
    ui->draws_beneath = false;
}

void overview_help(ScreenContext *ctx, Rect place) {
    Ui *ui = ctx->ui;
    const char *help = client_game_is_visible(ctx->frame->game)
                           ? WITH_KEYS(ui, _("Click a game to follow it, or press {boards}."))
                           : _("The room's owner has hidden the boards.");
    const char *lines[] = {race_waiting_text(ctx), help};
    TextStyle style = {TEXT_SMALL, WHITE, true, true, 2};
    for (size_t i = COUNT_OF(lines); i-- > 0;) {
        if (!lines[i]) continue;
        place.y -= ui_measure(ui, lines[i], style, place.width).height + GAP;
        ui_text(ui, place, lines[i], style);
    }
}

#include "client/window/screens/game/race/overview.h"

#include "client/window/screens/game/race/table.h"
#include "client/window/screens/shared/board_grid.h"

#define BACKDROP 0x17333DFFU
#define ON_BACKDROP 0xC9DADDFFU
#define LOST_BOARD 0xF9E0D9FFU

enum { MIN_PICTURE = 36, MEDIUM_BOARD = 220, LARGE_BOARD = 360, MAX_NAME_LINES = 6 };

/* What depends on the size of the boards. */
typedef struct {
    double padding, rank_size, bar;
    TextStyle name, note;
} BoardStyle;

static bool has_pictures(const ScreenContext *ctx) {
    return ctx->host->view->draw_mini && ctx->room->scene->kind->turn_based &&
           client_game_is_visible(ctx->frame->game);
}

static BoardStyle style_for(double width) {
    static const struct {
        double padding, rank_size, bar, name, note;
    } sizes[] = {{5, 20, 4, TEXT_SMALL, TEXT_TINY},
                 {8, 26, 6, TEXT_BODY, TEXT_SMALL},
                 {12, 32, 8, TEXT_HEADING, TEXT_BODY}};
    size_t i = width >= LARGE_BOARD ? 2 : width >= MEDIUM_BOARD ? 1 : 0;
    return (BoardStyle){sizes[i].padding,
                        sizes[i].rank_size,
                        sizes[i].bar,
                        {sizes[i].name, COLOUR_TEXT, true, .lines = MAX_NAME_LINES},
                        {sizes[i].note, COLOUR_TEXT, .centred = true, .lines = 3}};
}

static void draw_caption(ScreenContext *ctx, Rect *rest, uint32_t game, BoardStyle style) {
    Ui *ui = ctx->ui;
    const char *name = ctx->room->race.standings[game].name;
    bool has_rank = ctx->room->race.standings[game].percent > 0;
    double width = rest->width - (has_rank ? style.rank_size + style.padding : 2);
    if (ui_measure(ui, name, style.name, 0).width > width) style.name.size = style.note.size;
    double height = fmax(ui_measure(ui, name, style.name, width).height, style.rank_size);
    Rect row = rect_cut_top(rest, height, style.padding * 0.75);
    if (has_rank)
        draw_rank(ctx,
                  rect_centred((Rect){row.x, row.y, style.rank_size, height}, style.rank_size,
                               style.rank_size),
                  game);
    row = rect_cut_right(&row, width, 0);
    ui_label(ui, row, name, style.name);
}

/* A game that is in progress has a bar. One that has ended has words in its place. */
static void draw_footer(ScreenContext *ctx, Rect *rest, const Standing *standing,
                        BoardStyle style) {
    Ui *ui = ctx->ui;
    if (standing->outcome == OUTCOME_RACING || standing->outcome == OUTCOME_UNFINISHED) {
        Rect bar = rect_cut_bottom(rest, style.bar, style.padding * 0.75);
        draw_progress_bar(ui, bar, standing);
        ui_describe(ui, (Widget){WIDGET_TEXT, bar, .label = FORMAT("%u%%", standing->percent)});
        return;
    }
    Buffer text = {0};
    if (standing->place)
        describe_result(ctx->room->scene, standing, " · ", &text);
    else
        describe_progress(standing, &text);
    if (standing->outcome == OUTCOME_LOST) style.note.colour = COLOUR_BAD;
    double height = ui_measure(ui, buffer_text(&text), style.note, rest->width).height;
    ui_text(ui, rect_cut_bottom(rest, height, style.padding / 2), buffer_text(&text), style.note);
    buffer_free(&text);
}

static void draw_picture(ScreenContext *ctx, Rect box, uint32_t index) {
    if (!has_pictures(ctx) || index >= ctx->room->games.count || box.height < MIN_PICTURE) return;
    const ClientGame *game = &ctx->room->games.items[index];
    if (!client_game_is_visible(game)) return;
    Section section = ctx->ui->section;
    ctx->ui->section = SECTION_SCENE;
    ctx->host->view->draw_mini(ctx->host->self, game,
                               client_room_ticks_since(ctx->room, game, platform_now_ms()), ctx->ui,
                               box);
    ctx->ui->section = section;
}

static void board(RaceUi *state, ScreenContext *ctx, Rect box, uint32_t game) {
    Ui *ui = ctx->ui;
    const Standing *standing = &ctx->room->race.standings[game];
    bool can_follow = client_game_is_visible(ctx->frame->game);
    uint32_t colour = standing->place                        ? place_colour(standing->place)
                      : standing->outcome == OUTCOME_LOST    ? LOST_BOARD
                      : can_follow && ui_is_hovered(ui, box) ? COLOUR_BUTTON_HOVER
                                                             : COLOUR_CARD;
    if (scroll_is_near_view(ui, box)) {
        BoardStyle style =
            style_for(fmin(box.width, box.height * (has_pictures(ctx) ? WIDEST_BOARD : 4)));
        Rect rest = rect_grown(box, -style.padding);
        ui_box(ui, box, colour, CORNER_RADIUS);
        draw_caption(ctx, &rest, game, style);
        draw_footer(ctx, &rest, standing, style);
        draw_picture(ctx, rest, game);
    }
    if (can_follow && pressable(ui, FORMAT("copy %u", game), box))
        race_follow_game(state, ctx, game);
}

/* The boards are in the order of their games, so they stay put when the standings change. */
static void boards(RaceUi *state, ScreenContext *ctx, Rect area) {
    size_t count = race_table(current_race(ctx)).count;
    if (count == 0) return;
    BoardGrid grid = board_grid_choose(area, count, has_pictures(ctx));
    ScrollArea scroll = scroll_begin(ctx->ui, scroll_state(ctx->ui, "boards"), area);
    double height = board_grid_height(&grid),
           top = scroll_top(&scroll) + fmax(area.height - height, 0) / 2;
    for (uint32_t game = 0; game < count; game++) {
        double across = fmin((double)grid.columns, (double)(count - game + game % grid.columns)),
               left = area.x + (area.width - board_grid_width(&grid, across)) / 2;
        board(state, ctx, board_grid_box(&grid, left, top, game), game);
    }
    scroll_end(ctx->ui, &scroll, height);
}

static void title(ScreenContext *ctx, Rect row) {
    Ui *ui = ctx->ui;
    Buffer text = {0};
    describe_round(current_race(ctx), &text);
    bool is_small = ui_is_small(ui);
    TextStyle style = heading_style(is_small ? TEXT_HEADING : TEXT_LARGE, WHITE);
    style.lines = 2;
    rect_cut_left(&row, GAP / 2.0, 0);
    ui_label(ui, row, buffer_text(&text), style);
    buffer_free(&text);
}

static void notes(ScreenContext *ctx, Rect *bounds) {
    Ui *ui = ctx->ui;
    const char *advice = !client_game_is_visible(ctx->frame->game)
                             ? _("The room's owner has hidden the games.")
                         : ui_is_low(ui)              ? NULL
                         : ui->device == DEVICE_TOUCH ? _("Tap a racer to watch.")
                                                      : _("Choose a racer to watch.");
    const char *lines[] = {advice, race_waiting_text(ctx)};
    TextStyle style = {TEXT_SMALL, ON_BACKDROP, .centred = true, .lines = 3};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (!lines[i]) continue;
        double height = ui_measure(ui, lines[i], style, bounds->width).height;
        ui_text(ui, rect_cut_bottom(bounds, height, GAP), lines[i], style);
    }
}

void race_overview(RaceUi *state, ScreenContext *ctx, Rect title_row, Rect bounds) {
    Ui *ui = ctx->ui;
    Rect window = rect_grown((Rect){0, 0, ui->width, ui->height}, 2);
    /* A click on a card must not reach the board beneath it. */
    if (ui->pointer_is_taken) ui_clicked(ui, window);
    if (ui_command(ui, BIND_BOARDS)) race_follow_game(state, ctx, client_room_you(ctx->room)->game);
    ui->draws_beneath = true;
    ui_box(ui, window, BACKDROP, 0);
    title(ctx, title_row);
    notes(ctx, &bounds);
    boards(state, ctx, bounds);
    ui->draws_beneath = false;
}

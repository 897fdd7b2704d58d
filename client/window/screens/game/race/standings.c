#include "client/window/screens/game/race/standings.h"

#include "client/core/text/race.h"
#include "client/window/dialogs/leaderboard_dialog.h"

/* The table that the panel and the podium sheet share. */

typedef struct {
    uint32_t games[MAX_GAMES]; /* the leader first */
    size_t count;
    bool has_costs, has_assisted;
} RaceTable;

enum { TABLE_ROW = 20, NUMBER_SIZE = 11, WIDE_ROW = 300 };

static RaceTable race_table(const ClientRace *race) {
    RaceTable table = {0};
    table.count = client_race_order(race, table.games);
    for (size_t i = 0; i < table.count; i++) {
        table.has_costs |= race->standings[table.games[i]].cost > 0;
        table.has_assisted |= race->standings[table.games[i]].assisted;
    }
    return table;
}

static uint32_t standing_colour(const Standing *standing) {
    return standing->outcome == OUTCOME_WON      ? COLOUR_GOOD
           : standing->outcome == OUTCOME_LOST   ? COLOUR_BAD
           : standing->outcome == OUTCOME_RACING ? COLOUR_ACCENT
                                                 : COLOUR_DIM;
}

static void progress_bar(Ui *ui, Rect box, const Standing *standing) {
    ui_box(ui, box, COLOUR_BORDER, box.height / 2);
    box.width *= standing->percent / 100.0;
    if (standing->percent > 0) ui_box(ui, box, standing_colour(standing), box.height / 2);
}

static void number_cell(Ui *ui, Rect cell, const char *text, uint32_t colour) {
    label_at_right(ui, &cell, 0, text, (TextStyle){NUMBER_SIZE, colour, .lines = 1});
}

static void rank_cell(Ui *ui, Rect cell, const Standing *standing, uint32_t rank) {
    const char *text = FORMAT("%u", rank);
    if (standing->place) ui_box(ui, rect_grown(cell, -1), place_colour(standing->place), 9);
    ui_label(ui, cell, text,
             (TextStyle){NUMBER_SIZE, standing->place ? COLOUR_TEXT : COLOUR_DIM,
                         standing->place > 0, true, .lines = 1});
}

static void table_row(RaceUi *state, ScreenContext *ctx, Rect box, const RaceTable *table,
                      size_t position, bool is_own) {
    Ui *ui = ctx->ui;
    uint32_t game = table->games[position];
    const Standing *standing = &current_race(ctx)->standings[game];
    bool is_wide = box.width >= WIDE_ROW;
    if (is_own)
        ui_box(ui, (Rect){box.x - 3, box.y, box.width + 6, box.height}, COLOUR_BUTTON_HOVER, 5);
    if (!ctx->frame->may_play && ui_is_hovered(ui, box)) {
        ui->pointer_is_on_target = true;
        if (ui_clicked(ui, box)) {
            race_follow_game(state, ctx, game);
            state->is_podium_closed = true;
        }
    }
    rank_cell(ui, rect_cut_left(&box, TABLE_ROW, 4), standing,
              client_race_rank(current_race(ctx), game));
    const char *cost = FORMAT(is_wide ? _("cost %u") : "%u", standing->cost);
    if (table->has_costs)
        number_cell(ui, rect_cut_right(&box, is_wide ? 60 : 24, 0), cost, COLOUR_TEXT);
    Buffer text = {0};
    describe_progress(standing, &text);
    number_cell(ui, rect_cut_right(&box, is_wide || standing->place ? 50 : 34, 0),
                buffer_text(&text), standing_colour(standing));
    buffer_free(&text);
    if (!standing->place) progress_bar(ui, (Rect){box.x, box.y + 17, box.width, 2}, standing);
    TextStyle style = {TEXT_SMALL, standing->outcome == OUTCOME_LEFT ? COLOUR_DIM : COLOUR_TEXT,
                       .bold = is_own};
    box.y -= 1;
    double width = fmin(ui_measure(ui, standing->name, style, 0).width + 1,
                        box.width - (standing->assisted ? 9 : 0));
    ui_label(ui, rect_cut_left(&box, width, 1), standing->name, style);
    if (standing->assisted) ui_label(ui, box, "*", bold_style(TEXT_SMALL, COLOUR_BAD));
}

/* Shows as many rows as fit, leaving out the first `skipped`. If your own game, or the one that you
 * follow, is scrolled out of view, it replaces the nearest row. */
static void table_rows(RaceUi *state, ScreenContext *ctx, const RaceTable *table, size_t skipped,
                       Rect area) {
    size_t count = table->count - skipped, *first = &state->first_row,
           shown = (size_t)fmin(floor(area.height / TABLE_ROW), (double)count), own = 0;
    uint32_t game = client_room_you(ctx->room)->game;
    bool has_own = ctx->frame->may_play || state->layout == LAYOUT_GAME;
    while (own < table->count && !(has_own && table->games[own] == game)) own++;
    area.width -= 3;
    scroll_rows(ctx->ui, area, first, shown, count);
    ui_report_target(ctx->ui, "standings", area.x + area.width / 2, area.y + area.height / 2);
    for (size_t i = 0; i < shown; i++) {
        size_t position = skipped + *first + i;
        bool is_pinned = (i == 0 && own >= skipped && own < position) ||
                         (i == shown - 1 && own < table->count && own > position);
        if (is_pinned) position = own;
        table_row(state, ctx, rect_cut_top(&area, TABLE_ROW, 0), table, position, position == own);
    }
}

/* The live panel. */

enum { FEW_ROWS = 5, MORE_ROWS = 8, TALL_WINDOW = 700, BUTTON_ROW = 26 };

static void panel_buttons(RaceUi *state, ScreenContext *ctx, Rect row) {
    RacePhase phase = current_race(ctx)->phase;
    if (ctx->frame->owns_room)
        state->wants_room_settings |= room_settings_button(ctx, rect_cut_right(&row, 52, 4), true);
    Button podium = {"podium", _("Podium"), true, .key = BIND_START};
    Button finish = {"finish", phase == PHASE_RUNNING ? _("End round") : _("Call off"),
                     .key = BIND_END_ROUND};
    if (!button(ctx->ui, row, phase == PHASE_FINISHED ? podium : finish)) return;
    if (phase == PHASE_FINISHED)
        state->is_podium_closed = false;
    else if (phase == PHASE_RUNNING)
        state->wants_to_end_round = true;
    else
        session_command_type(ctx->session, MSG_FINISH);
}

static void panel_heading(ScreenContext *ctx, Rect row, const RaceTable *table) {
    Ui *ui = ctx->ui;
    const ClientRace *race = current_race(ctx);
    const char *text = race->phase == PHASE_COUNTDOWN
                           ? FORMAT(_("Round %u · get ready"), race->round + 1)
                       : race->phase == PHASE_FINISHED
                           ? FORMAT(_("Round %u is over"), race->round)
                           : FORMAT(_("%zu of %zu racing"), race_count_racing(race), table->count);
    const char *legend = table->has_assisted ? (table->has_costs ? _("* help · cost") : _("* help"))
                                             : (table->has_costs ? _("cost") : "");
    TextStyle small = dim_style(11, 1);
    ui_text(ui, rect_cut_right(&row, ui_measure(ui, legend, small, 0).width + 4, 0), legend, small);
    ui_text(ui, row, text, bold_style(11, COLOUR_DIM));
}

Rect standings_panel(RaceUi *state, ScreenContext *ctx, double width) {
    Ui *ui = ctx->ui;
    RaceTable table = race_table(current_race(ctx));
    bool has_buttons = ctx->frame->owns_room || current_race(ctx)->phase == PHASE_FINISHED;
    bool has_space =
        ui->height >= TALL_WINDOW && state->layout == LAYOUT_GAME && !ctx->host->view->panel;
    double rows = TABLE_ROW * fmin((double)table.count, has_space ? MORE_ROWS : FEW_ROWS),
           height = rows + 44 + (has_buttons ? BUTTON_ROW + GAP : 0);
    Card card = card_begin(ui, ui->width - MARGIN - width, ui->height - MARGIN - height, width, 11);
    panel_heading(ctx, rect_cut_top(&card.rest, 20, 0), &table);
    table_rows(state, ctx, &table, 0, card_row(&card, rows));
    if (has_buttons) panel_buttons(state, ctx, card_row(&card, BUTTON_ROW));
    return card_end(ui, &card);
}

/* The podium sheet. */

enum { STEPS = 3, PODIUM_HEIGHT = 122, STEP_RISE = 14, LOWEST_STEP = 50, SMALL_ROW = 30 };

static void podium_step(Ui *ui, Rect column, const Standing *standing, bool is_own) {
    double height = LOWEST_STEP + STEP_RISE * fmax(STEPS - (double)standing->place, 0);
    Rect block = {column.x, column.y + column.height - height, column.width, height};
    ui_box(ui, block, place_colour(standing->place), CORNER_RADIUS);
    if (is_own) ui_shape(ui, (Shape2d){block, COLOUR_ACCENT, CORNER_RADIUS, .outline = 2.5});
    TextStyle name = {TEXT_BODY, COLOUR_TEXT, true, true, .lines = 2};
    Rect above = column;
    above.y = block.y - 2 - ui_measure(ui, standing->name, name, column.width).height;
    ui_text(ui, above, standing->name, name);

    Buffer text = {0};
    describe_place(standing->place, &text);
    ui_label(ui, rect_cut_top(&block, height - 22, 0), buffer_text(&text),
             bold_centred(TEXT_HEADING, COLOUR_TEXT));
    buffer_clear(&text);
    describe_race_time(standing->ticks, &text);
    if (standing->cost > 0) buffer_printf(&text, _(" · cost %u"), standing->cost);
    if (standing->assisted) buffer_append_text(&text, " *");
    ui_text(ui, block, buffer_text(&text), (TextStyle){11, COLOUR_TEXT, .centred = true});
    buffer_free(&text);
}

/* Returns how many games are on the podium. */
static size_t podium(ScreenContext *ctx, Card *card, const RaceTable *table) {
    static const double columns[STEPS] = {1, 0, 2};
    const Standing *standings = ctx->room->race.standings;
    uint32_t own = client_room_you(ctx->room)->game;
    size_t count = 0;
    while (count < table->count && count < STEPS && standings[table->games[count]].place) count++;
    if (count == 0) return 0;
    Rect area = card_row(card, PODIUM_HEIGHT);
    double pitch = (area.width + 4) / STEPS;
    for (size_t i = 0; i < count; i++)
        podium_step(ctx->ui, (Rect){area.x + columns[i] * pitch, area.y, pitch - 4, area.height},
                    &standings[table->games[i]], ctx->frame->may_play && table->games[i] == own);
    return count;
}

static void round_summary(RaceUi *state, ScreenContext *ctx, Card *card, const RaceTable *table) {
    const ClientRace *race = current_race(ctx);
    const ClientMember *you = client_room_you(ctx->room);
    size_t finishers = 0;
    for (size_t i = 0; i < table->count; i++)
        finishers += race->standings[table->games[i]].place > 0;

    Rect row = rect_cut_top(&card->rest, 28, 2);
    Button close = {"close podium", you->part == PART_PLAYER ? _("My game") : _("The games"),
                    .key = BIND_BOARDS};
    if (button(ctx->ui, rect_cut_right(&row, 118, GAP), close)) state->is_podium_closed = true;
    ui_label(ctx->ui, row, FORMAT(_("Round %u is over"), race->round),
             bold_style(TEXT_HEADING, COLOUR_TEXT));
    Buffer text = {0};
    if (finishers == 0) buffer_append_text(&text, _("Nobody finished."));
    if (finishers > 0) buffer_printf(&text, _("%zu of %zu finished."), finishers, table->count);
    if (you->part == PART_PLAYER && race->standings[you->game].place) {
        Buffer place = {0};
        describe_place(race->standings[you->game].place, &place);
        add_sentence(&text, you->team ? _("Your team came %s.") : _("You came %s."),
                     buffer_text(&place));
        buffer_free(&place);
    }
    if (you->part == PART_WAITING) add_sentence(&text, _("You race in the next round."));
    if (table->has_assisted) add_sentence(&text, _("A star means with help."));
    card_text(ctx->ui, card, buffer_text(&text), dim_style(TEXT_SMALL, 2));
    buffer_free(&text);
}

static void owner_rows(RaceUi *state, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    Rect row = card_row(card, SMALL_ROW);
    double width = (row.width - 2 * GAP) / 3;
    if (button(ui, rect_cut_left(&row, width, GAP), restart_button(ctx)))
        session_command_type(ctx->session, MSG_RESTART);
    if (button(ui, rect_cut_left(&row, width, GAP), (Button){.id = "export", _("Export CSV")})) {
        session_export_results(ctx->session);
        state->wants_room_settings = true;
    }
    state->wants_room_settings |= room_settings_button(ctx, row, false);
    if (button(ui, card_row(card, CONTROL_HEIGHT),
               (Button){"start", _("Rematch"), true, .key = BIND_START}))
        session_command_type(ctx->session, MSG_START);
}

Rect podium_sheet(RaceUi *state, ScreenContext *ctx, Rect place) {
    RaceTable table = race_table(current_race(ctx));
    bool owns = ctx->frame->owns_room;
    Card card = card_begin(ctx->ui, place.x, place.y, place.width, PADDING);
    round_summary(state, ctx, &card, &table);
    size_t on_podium = podium(ctx, &card, &table);
    double footer_height = PADDING + GAP + (owns ? SMALL_ROW + GAP + CONTROL_HEIGHT + 2 : 20),
           fitting = floor((place.y + place.height - footer_height - card.rest.y) / TABLE_ROW),
           rows = fmin(fitting, (double)(table.count - on_podium));
    if (rows > 0) table_rows(state, ctx, &table, on_podium, card_row(&card, rows * TABLE_ROW));
    if (owns)
        owner_rows(state, ctx, &card);
    else
        race_wait_for_owner(ctx, &card, _("a rematch"));
    return card_end(ctx->ui, &card);
}

/* The overview, which has a small board for each game. */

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

static void draw_board(RaceUi *state, ScreenContext *ctx, Rect box, uint32_t index) {
    Ui *ui = ctx->ui;
    const ViewHost *host = ctx->host;
    const Standing *standing = &ctx->room->race.standings[index];

    if (client_game_is_visible(host->frame.game) && pressable(ui, FORMAT("copy %u", index), box))
        race_follow_game(state, ctx, index);
    uint32_t colour = ui_is_hovered(ui, box) ? COLOUR_BUTTON_HOVER : COLOUR_CARD | 0xFF;
    if (standing->outcome == OUTCOME_LOST) colour = 0xF6D5CCFF;
    ui_box(ui, box, standing->place ? place_colour(standing->place) : colour, 5);
    double size = box.width < SMALL_BOARD ? 11 : box.width < WIDE_BOARD ? TEXT_SMALL : TEXT_BODY;
    Rect inner = rect_grown(box, box.width < SMALL_BOARD ? -2 : -5);
    draw_caption(ui, rect_cut_top(&inner, size + 2, box.width < SMALL_BOARD ? 0 : 4), standing,
                 size);
    const ClientGame *game = index < ctx->room->games.count ? &ctx->room->games.items[index] : NULL;
    if (host->view->draw_mini && game && client_game_is_visible(game))
        host->view->draw_mini(host->self, game,
                              client_room_ticks_since(ctx->room, game, platform_now_ms()), ui,
                              rect_cut_top(&inner, inner.height - size / 3.5 - 1, 1));
    double thickness = fmin(inner.height, 10);
    Rect bar = {inner.x, inner.y + (inner.height - thickness) / 2, inner.width, thickness};
    progress_bar(ui, bar, standing);
}

/* The boards are in the order of their games, so they stay put when the standings change. */
void overview_grid(RaceUi *state, ScreenContext *ctx, Rect place) {
    Ui *ui = ctx->ui;
    Rect window = rect_grown((Rect){0, 0, ui->width, ui->height}, 2);
    /* A click on a card must not reach the board beneath it. */
    if (ui->pointer_is_taken) ui_clicked(ui, window);
    if (ui_command(ui, BIND_BOARDS)) race_follow_game(state, ctx, client_room_you(ctx->room)->game);
    ui->draws_beneath = true;
    ui_box(ui, window, COLOUR_DARK | 0xFF, 0);
    size_t count = race_table(current_race(ctx)).count, columns = columns_for(place, count);
    bool has_pictures = ctx->host->view->draw_mini && client_game_is_visible(ctx->frame->game);
    double rows = ceil((double)count / (double)columns), gap = count > 16 ? 3 : GAP,
           width = fmin((place.width + gap) / (double)columns, MAX_BOARD_WIDTH),
           height = fmin((place.height + gap) / rows, has_pictures ? width / 1.5 : 64),
           left = place.x + (place.width + gap - width * (double)columns) / 2,
           top = place.y + (place.height + gap - height * rows) / 2;
    for (uint32_t game = 0; game < count; game++) {
        size_t row = game / columns, column = game % columns;
        double x = left + (double)column * width, y = top + (double)row * height;
        draw_board(state, ctx, (Rect){x, y, width - gap, height - gap}, game);
    }
    ui->draws_beneath = false;
}

void overview_help(ScreenContext *ctx, Rect place) {
    const char *help = client_game_is_visible(ctx->frame->game)
                           ? WITH_KEYS(ctx->ui, _("Click a game to follow it, or press {boards}."))
                           : _("The room's owner has hidden the boards.");
    const char *lines[] = {race_waiting_text(ctx), help};
    TextStyle style = {TEXT_SMALL, WHITE, true, true, .lines = 2};
    for (size_t i = COUNT_OF(lines); i-- > 0;) {
        if (!lines[i]) continue;
        place.y -= ui_measure(ctx->ui, lines[i], style, place.width).height + GAP;
        ui_text(ctx->ui, place, lines[i], style);
    }
}

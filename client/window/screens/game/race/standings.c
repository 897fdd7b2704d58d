#include "client/window/screens/game/race/standings.h"

#include "client/core/text/race.h"
#include "client/window/screens/game/race/table.h"

enum { CARD_WIDTH = 232, LEADERS = 4, CHEVRON_SIZE = 18, ROOMY_WIDTH = 1000 };

static const double MAX_SHARE = 0.62;

static bool is_compact(const ScreenContext *ctx) {
    return ctx->ui->safe.width < ROOMY_WIDTH || ui_is_low(ctx->ui) || ctx->host->view->panel;
}

static Rect top_right(Rect bounds, double width, double height) {
    return (Rect){bounds.x + bounds.width - width, bounds.y, width, height};
}

static bool has_list(const RaceUi *state, const ScreenContext *ctx) {
    const ClientRace *race = current_race(ctx);
    return race && race->phase != PHASE_FINISHED && state->layout == LAYOUT_GAME &&
           (state->are_standings_open || !is_compact(ctx));
}

/* Returns true if it was pressed. It reduces `bounds` to the button's frame. */
static bool corner_button(Ui *ui, Rect *bounds, Button spec) {
    spec.look = LOOK_RAISED;
    *bounds = top_right(*bounds, fmin(button_width(ui, spec) + GAP, bounds->width), CONTROL_HEIGHT);
    return button(ui, *bounds, spec);
}

static bool rank_button(ScreenContext *ctx, Rect *bounds) {
    const ClientRace *race = current_race(ctx);
    Buffer place = {0};
    describe_place(client_race_rank(race, client_room_you(ctx->room)->game), &place);
    const char *text = FORMAT(C_("a place, and the number of racers", "%s of %zu"),
                              buffer_text(&place), race_table(race).count);
    buffer_free(&place);
    return corner_button(ctx->ui, bounds,
                         (Button){"standings", race->phase == PHASE_RUNNING ? text : _("Get ready"),
                                  .icon = ICON_FLAG});
}

static Button finish_button(const ScreenContext *ctx) {
    bool is_running = current_race(ctx)->phase == PHASE_RUNNING;
    return (Button){"finish", is_running ? _("End round") : _("Call off"), .key = BIND_END_ROUND,
                    .look = LOOK_QUIET};
}

static void finish(RaceUi *state, ScreenContext *ctx) {
    if (current_race(ctx)->phase == PHASE_RUNNING)
        state->wants_to_end_round = true;
    else
        session_command_type(ctx->session, MSG_FINISH);
}

static void heading(RaceUi *state, ScreenContext *ctx, Rect row, bool can_fold) {
    Ui *ui = ctx->ui;
    if (can_fold && pressable(ui, "standings", row)) state->are_standings_open ^= true;
    row = rect_centred(row, row.width - 2 * GAP, row.height);
    if (can_fold)
        icon_draw(ui, state->are_standings_open ? ICON_UP : ICON_DOWN,
                  rect_cut_right(&row, CHEVRON_SIZE, GAP), COLOUR_DIM);
    Buffer text = {0};
    describe_round(current_race(ctx), &text);
    ui_label(ui, row, buffer_text(&text), bold_style(TEXT_BODY, COLOUR_TEXT));
    buffer_free(&text);
}

/* The short list has the leaders. If your own game is not among them, it takes the last row. */
static void rows(RaceUi *state, ScreenContext *ctx, Card *card, const RaceTable *table) {
    size_t shown = state->are_standings_open || table->count < LEADERS ? table->count : LEADERS;
    for (size_t i = 0; i < shown; i++) {
        uint32_t game = table->games[i];
        for (size_t later = shown; i + 1 == shown && later < table->count; later++)
            if (race_is_own_game(state, ctx, table->games[later])) game = table->games[later];
        race_table_row(state, ctx, card, game);
    }
}

Rect race_standings(RaceUi *state, ScreenContext *ctx, Rect bounds) {
    if (!has_list(state, ctx)) return top_right(bounds, 0, 0);
    Ui *ui = ctx->ui;
    RaceTable table = race_table(current_race(ctx));
    /* The row of buttons that goes beneath it needs some space too. */
    double height =
        ui_is_low(ui) ? bounds.height - CONTROL_HEIGHT - GAP : bounds.height * MAX_SHARE;
    Card card =
        panel_begin(ui, "standings", top_right(bounds, CARD_WIDTH, height), ANCHOR_TOP, GAP);
    heading(state, ctx, rect_cut_top(&card.rest, CONTROL_HEIGHT, 0),
            is_compact(ctx) || table.count > LEADERS);
    card_scroll_begin(ui, &card);
    rows(state, ctx, &card, &table);
    if (ctx->frame->owns_room &&
        button(ui, rect_cut_top(&card.rest, CONTROL_HEIGHT, 0), finish_button(ctx)))
        finish(state, ctx);
    rect_cut_top(&card.rest, 0, GAP / 2.0);
    card_scroll_end(ui, &card);
    rect_cut_top(&card.rest, 0, GAP / 2.0);
    return card_end(ui, &card);
}

Rect race_button(RaceUi *state, ScreenContext *ctx, Rect bounds) {
    const ClientRace *race = current_race(ctx);
    bool owns = ctx->frame->owns_room;
    if (!race || race_has_sheet(state) || has_list(state, ctx)) return top_right(bounds, 0, 0);
    if (race->phase == PHASE_FINISHED) {
        Button podium = {"podium", _("Podium"), true, .key = BIND_START, .icon = ICON_RECORDS};
        if (corner_button(ctx->ui, &bounds, podium)) state->is_podium_closed = false;
    } else if (state->layout == LAYOUT_GAME) {
        if (rank_button(ctx, &bounds)) state->are_standings_open = true;
        if (owns && ui_command(ctx->ui, BIND_END_ROUND)) finish(state, ctx);
    } else if (!owns) {
        return top_right(bounds, 0, 0);
    } else if (corner_button(ctx->ui, &bounds, finish_button(ctx))) {
        finish(state, ctx);
    }
    return bounds;
}

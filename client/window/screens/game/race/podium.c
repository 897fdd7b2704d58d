#include "client/window/screens/game/race/podium.h"

#include "client/core/text/race.h"
#include "client/window/screens/game/race/table.h"

#include <string.h>

enum {
    STEPS = 3,
    STEP_GAP = 4,
    STEP_RISE = 16,
    PLACE_ROW = 34,
    STAR_SIZE = 28,
    MAX_NAME_LINES = 8
};

static const TextStyle RESULT_STYLE = {TEXT_SMALL, COLOUR_TEXT, .centred = true, .lines = 2};

static TextStyle name_style(Ui *ui, const char *name, double width) {
    TextStyle style = {TEXT_BODY, COLOUR_TEXT, true, true, .lines = MAX_NAME_LINES};
    if (ui_measure(ui, name, style, 0).width > width) style.size = TEXT_TINY;
    return style;
}

/* The score, the time and any help each have a line. Returns their height. */
static double result_lines(ScreenContext *ctx, const Standing *standing, Rect box, bool is_drawn) {
    Buffer text = {0};
    describe_result(ctx->room->scene, standing, "\n", &text);
    double height = 0;
    for (const char *rest = buffer_text(&text); *rest; rest += *rest == '\n') {
        int size = (int)strcspn(rest, "\n");
        const char *line = FORMAT("%.*s", size, rest);
        if (is_drawn)
            ui_text(ctx->ui, (Rect){box.x, box.y + height, box.width, 0}, line, RESULT_STYLE);
        height += ui_measure(ctx->ui, line, RESULT_STYLE, box.width).height;
        rest += size;
    }
    buffer_free(&text);
    return height;
}

static double rise_of(const Ui *ui, const Standing *standing) {
    return (ui_is_low(ui) ? STEP_RISE / 2.0 : STEP_RISE) * fmax(STEPS - (double)standing->place, 0);
}

/* The height of what stands on a step: the name, and a star over the winner's. */
static double figure_height(Ui *ui, const Standing *standing, double width) {
    return ui_measure(ui, standing->name, name_style(ui, standing->name, width), width).height +
           STEP_GAP + (standing->place == 1 && !ui_is_low(ui) ? STAR_SIZE : 0);
}

static void draw_step(ScreenContext *ctx, Rect block, const Standing *standing, bool is_own) {
    Ui *ui = ctx->ui;
    double height = figure_height(ui, standing, block.width);
    Rect above = {block.x, block.y - height, block.width, height};
    if (standing->place == 1 && !ui_is_low(ui))
        ui_shape(ui,
                 (Shape2d){rect_centred(rect_cut_top(&above, STAR_SIZE, 0), STAR_SIZE, STAR_SIZE),
                           GOLD, .form = FORM_STAR});
    ui_text(ui, above, standing->name, name_style(ui, standing->name, block.width));

    ui_box(ui, block, place_colour(standing->place), CORNER_RADIUS);
    if (is_own) ui_shape(ui, (Shape2d){block, COLOUR_ACCENT, CORNER_RADIUS, .outline = 3});
    Buffer text = {0};
    describe_place(standing->place, &text);
    ui_label(ui, rect_cut_top(&block, PLACE_ROW + rise_of(ctx->ui, standing), 0),
             buffer_text(&text),
             bold_centred(standing->place == 1 ? TEXT_LARGE : TEXT_HEADING, COLOUR_TEXT));
    buffer_free(&text);
    result_lines(ctx, standing, block, true);
}

/* Returns how many games are on the steps. The winner stands in the middle of three. */
static size_t steps(RaceUi *state, ScreenContext *ctx, Card *card, const RaceTable *table) {
    const Standing *standings = ctx->room->race.standings;
    double width = (card->rest.width - (STEPS - 1) * STEP_GAP) / STEPS, base = 0, above = 0;
    size_t count = 0;
    for (; count < table->count && count < STEPS && standings[table->games[count]].place; count++) {
        const Standing *standing = &standings[table->games[count]];
        base = fmax(base,
                    PLACE_ROW + result_lines(ctx, standing, (Rect){.width = width}, false) + GAP);
        above = fmax(above, rise_of(ctx->ui, standing) + figure_height(ctx->ui, standing, width));
    }
    if (count == 0) return 0;
    Rect area = rect_centred(card_row(card, base + above),
                             (double)count * (width + STEP_GAP) - STEP_GAP, base + above);
    for (size_t i = 0; i < count; i++) {
        const Standing *standing = &standings[table->games[i]];
        double column = (double)(count > 1 && i < 2 ? 1 - i : i),
               height = base + rise_of(ctx->ui, standing);
        Rect block = {area.x + column * (width + STEP_GAP), area.y + area.height - height, width,
                      height};
        draw_step(ctx, block, standing, race_is_own_game(state, ctx, table->games[i]));
    }
    return count;
}

static void summary(ScreenContext *ctx, Card *card, const RaceTable *table) {
    const ClientRace *race = current_race(ctx);
    const ClientMember *you = client_room_you(ctx->room);
    size_t finishers = 0;
    for (size_t i = 0; i < table->count; i++)
        finishers += race->standings[table->games[i]].place > 0;
    Buffer text = {0};
    if (you->part == PART_PLAYER && race->standings[you->game].place) {
        Buffer place = {0};
        describe_place(race->standings[you->game].place, &place);
        add_sentence(&text, you->team ? _("Your team came %s.") : _("You came %s."),
                     buffer_text(&place));
        buffer_free(&place);
    } else if (finishers > 0) {
        buffer_printf(&text, _("%zu of %zu finished."), finishers, table->count);
    } else {
        buffer_append_text(&text, _("Nobody finished."));
    }
    if (you->part == PART_WAITING) add_sentence(&text, _("You race in the next round."));
    card_text(ctx->ui, card, buffer_text(&text), dim_style(TEXT_BODY, 3));
    buffer_free(&text);
}

static void owner_buttons(RaceUi *state, ScreenContext *ctx, Card *card) {
    Button buttons[] = {{"line-up", _("Line-up"), .icon = ICON_PEOPLE, .look = LOOK_QUIET},
                        {"export", _("Save results"), .icon = ICON_LIST, .look = LOOK_QUIET}};
    int pressed = card_buttons(ctx->ui, card, buttons, COUNT_OF(buttons));
    if (pressed == 0) session_command_type(ctx->session, MSG_RESTART);
    if (pressed == 1) {
        session_export_results(ctx->session);
        state->wants_room_settings = true;
    }
}

void podium_rows(RaceUi *state, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const ClientRace *race = current_race(ctx);
    RaceTable table = race_table(race);
    Button close = {"close podium", ctx->frame->may_play ? _("My game") : _("The games"),
                    .key = BIND_BOARDS, .icon = ICON_CLOSE, .look = LOOK_BARE_ICON};
    if (race_sheet_heading(ui, card, FORMAT(_("Round %u is over"), race->round), &close))
        state->is_podium_closed = true;
    bool scrolls_buttons = ui_is_low(ui);
    card_scroll_begin(ui, card);
    if (!ui_is_low(ui)) summary(ctx, card, &table);
    size_t on_steps = steps(state, ctx, card, &table);
    if (ui_is_low(ui)) summary(ctx, card, &table);
    for (size_t i = on_steps; i < table.count; i++)
        race_table_row(state, ctx, card, table.games[i]);
    rect_cut_top(&card->rest, 0, GAP / 2.0);
    if (ctx->frame->owns_room && scrolls_buttons) owner_buttons(state, ctx, card);
    card_scroll_end(ui, card);
    if (ctx->frame->owns_room && !scrolls_buttons) owner_buttons(state, ctx, card);
    race_start_row(ctx, card, (Button){.label = _("Rematch")});
}

#include "client/window/screens/game/race/table.h"

#include "client/core/text/race.h"

enum { RANK_SIZE = 26, BAR_THICKNESS = 6, ROW_PADDING = 4, MAX_NAME_LINES = 5 };

RaceTable race_table(const ClientRace *race) {
    RaceTable table = {0};
    table.count = client_race_order(race, table.games);
    return table;
}

bool race_is_own_game(const RaceUi *state, const ScreenContext *ctx, uint32_t game) {
    return game == client_room_you(ctx->room)->game &&
           (ctx->frame->may_play || state->layout == LAYOUT_GAME);
}

void describe_round(const ClientRace *race, Buffer *out) {
    if (race->phase == PHASE_COUNTDOWN)
        buffer_append_text(out, _("Get ready"));
    else if (race->phase == PHASE_FINISHED)
        buffer_printf(out, _("Round %u is over"), race->round);
    else
        buffer_printf(out, _("%zu of %zu racing"), race_count_racing(race), race_table(race).count);
}

void describe_result(const Scene *scene, const Standing *standing, const char *separator,
                     Buffer *out) {
    ScoreText cost = cost_text(scene_cost_unit(scene), standing->cost);
    if (cost.text[0]) buffer_printf(out, "%s%s", cost.text, separator);
    describe_race_time(standing->ticks, out);
    if (standing->assisted) buffer_printf(out, "%s%s", separator, _("with help"));
}

void draw_progress_bar(Ui *ui, Rect box, const Standing *standing) {
    uint32_t colour = standing->outcome == OUTCOME_WON      ? COLOUR_GOOD
                      : standing->outcome == OUTCOME_LOST   ? COLOUR_BAD
                      : standing->outcome == OUTCOME_RACING ? COLOUR_ACCENT
                                                            : COLOUR_SCROLL_BAR;
    ui_box(ui, box, COLOUR_BORDER, box.height / 2);
    box.width = fmax(box.width * standing->percent / 100, box.height);
    ui_box(ui, box, colour, box.height / 2);
}

void draw_rank(const ScreenContext *ctx, Rect box, uint32_t game) {
    const ClientRace *race = current_race(ctx);
    uint32_t place = race->standings[game].place;
    ui_box(ctx->ui, box, place ? place_colour(place) : COLOUR_BUTTON, box.height / 2);
    ui_label(ctx->ui, box, FORMAT("%u", client_race_rank(race, game)),
             bold_centred(box.height < RANK_SIZE ? TEXT_TINY : TEXT_SMALL,
                          place ? COLOUR_TEXT : COLOUR_DIM));
}

/* Below the name is a winner's result, or else a bar and how far the game has got. */
static void draw_detail(Ui *ui, Rect row, const Standing *standing, const char *text) {
    TextStyle style = {TEXT_TINY, standing->outcome == OUTCOME_LOST ? COLOUR_BAD : COLOUR_DIM,
                       .lines = 2};
    if (standing->place) {
        ui_text(ui, row, text, style);
        return;
    }
    double width = fmax(ui_measure(ui, text, style, 0).width + 1, RANK_SIZE + 2);
    ui_label(ui, rect_cut_right(&row, width, GAP), text, style);
    draw_progress_bar(ui, rect_centred(row, row.width, BAR_THICKNESS), standing);
}

void race_table_row(RaceUi *state, ScreenContext *ctx, Card *card, uint32_t game) {
    Ui *ui = ctx->ui;
    const Standing *standing = &current_race(ctx)->standings[game];
    bool is_own = race_is_own_game(state, ctx, game);
    Buffer detail = {0};
    if (standing->place)
        describe_result(ctx->room->scene, standing, " · ", &detail);
    else
        describe_progress(standing, &detail);
    TextStyle name = {TEXT_SMALL, standing->outcome == OUTCOME_LEFT ? COLOUR_DIM : COLOUR_TEXT,
                      .bold = is_own, .lines = MAX_NAME_LINES};
    double width = card->rest.width - RANK_SIZE - 3 * GAP,
           name_height = ui_measure(ui, standing->name, name, width).height,
           detail_height =
               ui_measure(ui, buffer_text(&detail), dim_style(TEXT_TINY, 2), width).height,
           height = fmax(name_height + detail_height + 2 * ROW_PADDING, CONTROL_HEIGHT);
    Rect row = rect_cut_top(&card->rest, height, 0);

    bool can_follow = !ctx->frame->may_play && client_game_is_visible(ctx->frame->game);
    if (is_own || (can_follow && ui_is_hovered(ui, row)))
        ui_box(ui, row, is_own ? COLOUR_CHOSEN : COLOUR_BUTTON_HOVER, CORNER_RADIUS);
    if (can_follow && pressable(ui, FORMAT("standing %u", game), row)) {
        race_follow_game(state, ctx, game);
        state->is_podium_closed = true;
    }
    Rect rest = rect_centred(row, row.width - 2 * GAP, name_height + detail_height);
    draw_rank(ctx, rect_centred(rect_cut_left(&rest, RANK_SIZE, GAP), RANK_SIZE, RANK_SIZE), game);
    ui_text(ui, rect_cut_top(&rest, name_height, 0), standing->name, name);
    draw_detail(ui, rest, standing, buffer_text(&detail));
    buffer_free(&detail);
}

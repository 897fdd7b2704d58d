#include "client/window/screens/game/race/follow_bar.h"

#include "client/window/screens/game/race/table.h"

enum { BAR_WIDTH = 380, BAR_PADDING = 4, BUTTONS = 3 };

static bool icon_button(Ui *ui, Rect cell, Button spec) {
    spec.look = LOOK_BARE_ICON;
    return button(ui, rect_centred(cell, CONTROL_HEIGHT, CONTROL_HEIGHT), spec);
}

static void follow_row(RaceUi *state, ScreenContext *ctx, Card *card, const char *text) {
    Ui *ui = ctx->ui;
    TextStyle style = {TEXT_BODY, COLOUR_TEXT, true, true, .lines = 5};
    double height = ui_measure(ui, text, style, card->rest.width - BUTTONS * CONTROL_HEIGHT).height;
    Rect row = card_row(card, fmax(height, CONTROL_HEIGHT));
    Rect all = rect_cut_right(&row, CONTROL_HEIGHT, 0);
    bool previous = icon_button(
        ui, rect_cut_left(&row, CONTROL_HEIGHT, 0),
        (Button){"previous copy", _("Previous racer"), .key = BIND_EARLIER, .icon = ICON_BACK});
    bool next = icon_button(
        ui, rect_cut_right(&row, CONTROL_HEIGHT, 0),
        (Button){"next copy", _("Next racer"), .key = BIND_LATER, .icon = ICON_FORWARD});
    ui_label(ui, row, text, style);
    if (icon_button(ui, all,
                    (Button){"boards", _("All racers"), .key = BIND_BOARDS, .icon = ICON_BOARDS}))
        state->watching = WATCH_ALL;
    uint32_t count = (uint32_t)race_table(current_race(ctx)).count;
    if ((previous || next) && count > 0)
        race_follow_game(state, ctx,
                         (client_room_you(ctx->room)->game + (next ? 1 : count - 1)) % count);
}

Rect race_follow_bar(RaceUi *state, ScreenContext *ctx, Rect bounds) {
    const ClientRace *race = current_race(ctx);
    if (!race || ctx->frame->may_play || race->phase < PHASE_RUNNING ||
        state->layout != LAYOUT_GAME)
        return (Rect){0};
    uint32_t game = client_room_you(ctx->room)->game;
    Buffer text = {0};
    client_room_game_name(ctx->room, game, &text);
    buffer_append_text(&text, " · ");
    describe_progress(&race->standings[game], &text);
    Card card = panel_begin(ctx->ui, "follow bar",
                            rect_centred(bounds, fmin(bounds.width, BAR_WIDTH), bounds.height),
                            ANCHOR_BOTTOM, BAR_PADDING);
    follow_row(state, ctx, &card, buffer_text(&text));
    buffer_free(&text);
    const char *note = race_waiting_text(ctx);
    if (note) {
        card.rest.y -= GAP;
        card_text(ctx->ui, &card, note,
                  (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true, .lines = 2});
        card.rest.y += GAP;
    }
    return card_end(ctx->ui, &card);
}

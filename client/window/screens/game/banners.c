#include "client/window/screens/game/banners.h"

#include "client/core/text/events.h"
#include "client/window/dialogs/scene_errors.h"
#include "client/window/platform/events.h"

#include <string.h>

enum { FIRST_REPEAT_MS = 350, REPEAT_MS = 40, STEP_WIDTH = 84 };

static const TextStyle NOTE_STYLE = {TEXT_SMALL, COLOUR_DIM, .centred = true, .lines = 2};

static Card banner_begin(Ui *ui, Rect place, const char *heading, uint32_t colour,
                         const char *text) {
    Card card = card_begin(ui, place.x, place.y, place.width, PADDING);
    card.rest.y -= 4;
    card_text(ui, &card, heading, bold_centred(TEXT_LARGE, colour));
    card_text(ui, &card, text, (TextStyle){TEXT_BODY, COLOUR_TEXT, .centred = true, .lines = 4});
    return card;
}

/* Says where your win ranked on the leaderboard. */
static void ranking_row(ScreenContext *ctx, Card *card) {
    const Ranking *ranking = &ctx->room->ranking;
    if (ranking->epoch != client_room_game(ctx->room)->epoch) return;
    if (strcmp(ranking->verdict, "no_board") == 0) {
        card_text(ctx->ui, card, ranking_text(ranking).text, NOTE_STYLE);
        return;
    }
    bool is_best = strcmp(ranking->verdict, "ranked") == 0;
    Rect row = card_row(card, 32);
    if (button(ctx->ui, rect_cut_right(&row, 100, GAP),
               (Button){"records", _("Records"), .key = BIND_RECORDS}))
        scene_picker_open_leaderboard(ctx->picker, ctx->room->scene->id);
    ui_label(
        ctx->ui, row, ranking_text(ranking).text,
        (TextStyle){TEXT_SMALL, is_best ? COLOUR_GOOD : COLOUR_DIM, .bold = is_best, .lines = 2});
}

static Card ending_banner(AssistState *assist, ScreenContext *ctx, Rect place) {
    const ClientGame *game = client_room_game(ctx->room);
    const ClientMember *owner = client_room_find_member(ctx->room, ctx->room->owner);
    bool is_won = game->status == STATUS_WON, owns = ctx->room->owner == ctx->room->you;
    Buffer heading = {0}, text = {0}, note = {0};
    buffer_append_text(&heading, is_won                         ? _("Solved!")
                                 : game->clock == CLOCK_EXPIRED ? _("Out of time")
                                                                : _("Lost"));
    describe_ending(ctx->room, game, &text);
    if (current_race(ctx))
        race_describe_finish(ctx, &heading, &note);
    else if (owns)
        buffer_append_text(&note, ctx->ui->device == DEVICE_GAMEPAD
                                      ? _("Start opens the menu, to play again.")
                                      : WITH_KEYS(ctx->ui, _("Press {restart} to play again.")));
    else if (owner)
        buffer_printf(&note, _("%s can restart the game."), owner->name);
    Card card = banner_begin(ctx->ui, place, buffer_text(&heading),
                             is_won ? COLOUR_GOOD : COLOUR_BAD, buffer_text(&text));
    if (is_won) ranking_row(ctx, &card);
    assist_ending_rows(assist, ctx, &card);
    if (note.size > 0) card_text(ctx->ui, &card, buffer_text(&note), NOTE_STYLE);
    buffer_free(&heading);
    buffer_free(&text);
    buffer_free(&note);
    if (owns && is_won && !current_race(ctx)) scene_picker_offer_next(ctx->picker, &card);
    return card;
}

static Card notice_banner(ScreenContext *ctx, Rect place) {
    Card card = card_begin(ctx->ui, place.x, place.y, place.width, PADDING);
    Rect heading = rect_cut_top(&card.rest, 24, 4);
    bool is_read =
        button(ctx->ui, rect_cut_right(&heading, 52, GAP), (Button){.id = "dismiss", _("OK")});
    ui_label(ctx->ui, heading, _("Please note"), bold_style(TEXT_HEADING, COLOUR_BAD));
    card_text(ctx->ui, &card, ctx->session->notice, plain_style(TEXT_BODY, 6));
    if (is_read || ui_key(ctx->ui, KEY_ESCAPE)) ctx->session->notice[0] = 0;
    return card;
}

static Card scene_errors_banner(ScreenContext *ctx, Rect place) {
    Ui *ui = ctx->ui;
    Card card = card_begin(ui, place.x, place.y, place.width, PADDING);
    scene_errors_show(ui, &card, ctx->watcher, ui->height / 6);
    card_text(ui, &card, _("You are playing its last good version."), dim_style(TEXT_SMALL, 1));
    return card;
}

static void end_banner(Ui *ui, Rect *place, Card card) {
    place->y += card_end(ui, &card).height + GAP;
}

void banners_show(AssistState *assist, RaceUi *race, ScreenContext *ctx, Rect place) {
    const Client *client = &ctx->session->client;
    Card spectator;
    ctx->ui->section = SECTION_OTHER;
    if (race_spectator_card(race, ctx, place, &spectator)) end_banner(ctx->ui, &place, spectator);
    ctx->ui->section = SECTION_NEWS;
    if (client->phase == CLIENT_RECONNECTING)
        end_banner(ctx->ui, &place,
                   banner_begin(ctx->ui, place, _("Reconnecting…"), COLOUR_TEXT,
                                error_text(&client->error).text));
    else if (ctx->frame->game->status > STATUS_PAUSED && race->layout == LAYOUT_GAME)
        end_banner(ctx->ui, &place, ending_banner(assist, ctx, place));

    if (ctx->session->notice[0]) end_banner(ctx->ui, &place, notice_banner(ctx, place));
    if (ctx->watcher->is_in_room && ctx->watcher->errors.count > 0)
        end_banner(ctx->ui, &place, scene_errors_banner(ctx, place));
    ctx->ui->section = SECTION_OTHER;
}

/* Steps repeat on a timer, because a movement key that is pressed later takes over auto-repeat. */
static void step_button(ScreenContext *ctx, Rect box, uint64_t *repeat_ms) {
    Ui *ui = ctx->ui;
    uint64_t now = platform_now_ms();
    bool is_held = ui_held(ui, BIND_LATER), is_key = is_held && ui_event_is(ui, BIND_LATER);
    if (is_key) ui->event.type = 0;
    is_held |= ui_is_hovered(ui, box) && events_left_button_is_down();
    Message step = {.type = MSG_STEP};
    if (button(ui, box, (Button){"step", _("Step"), .key = BIND_LATER}) ||
        (is_key && !ui->key_repeats)) {
        session_command(ctx->session, &step);
        *repeat_ms = now + FIRST_REPEAT_MS;
    } else if (!is_held) {
        *repeat_ms = 0;
    } else if (*repeat_ms && now >= *repeat_ms && ui->is_draw_only) {
        session_command_latest(ctx->session, ui_id("step"), &step);
        *repeat_ms = now + REPEAT_MS;
    }
}

void pause_bar(ScreenContext *ctx, Rect place, uint64_t *repeat_ms) {
    Ui *ui = ctx->ui;
    const ClientRoom *room = ctx->room;
    const ClientMember *owner = client_room_find_member(room, room->owner);
    Card card = card_begin(ui, place.x, place.y, place.width, GAP);
    Rect row = card_row(&card, place.height - 2 * GAP - 2);
    if (room->owner == room->you && !current_race(ctx))
        step_button(ctx, rect_cut_right(&row, STEP_WIDTH, GAP), repeat_ms);
    rect_cut_left(&row, 4, 0);
    Rect first = rect_cut_top(&row, row.height / 2 + 1, 0);
    const char *text = room->owner == room->you ? WITH_KEYS(ui, _("Press {pause} to go on."))
                                                : FORMAT(_("%s can resume the game."),
                                                         owner ? owner->name : _("The owner"));
    ui_label(ui, row, text, dim_style(TEXT_SMALL, 1));
    ui_label(ui, rect_cut_left(&first, 66, 0), _("Paused"), bold_style(TEXT_BODY, COLOUR_TEXT));
    text = FORMAT(_("at tick %u"), client_room_game(room)->tick);
    ui_label(ui, first, current_race(ctx) ? _("for every racer") : text, plain_style(TEXT_BODY, 1));
    card_end(ui, &card);
}

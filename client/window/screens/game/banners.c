#include "client/window/screens/game/banners.h"

#include "client/core/text/events.h"
#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/dialogs/scene_errors.h"
#include "client/window/screens/game/assist.h"
#include "client/window/screens/game/race/race.h"
#include "client/window/screens/scene_picker/apply.h"
#include "client/window/ui/drag.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdio.h>

enum { FIRST_REPEAT_MS = 350, REPEAT_MS = 40, STEP_WIDTH = 84 };

static const TextStyle ASIDE = {TEXT_SMALL, COLOUR_DIM, .centred = true, .lines = 2};

static Card banner_begin(Ui *ui, Rect place, const char *heading, uint32_t colour,
                         const char *text) {
    Card card = card_begin(ui, place.x, place.y, place.width, PADDING);
    card.rest.y -= 4;
    card_text(ui, &card, heading, (TextStyle){TEXT_LARGE, colour, true, true, 1});
    card_text(ui, &card, text, (TextStyle){TEXT_BODY, COLOUR_TEXT, .centred = true, .lines = 4});
    return card;
}

static Card ending_banner(App *app, Rect place) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    const ClientGame *game = client_room_game(room);
    const ClientMember *owner = client_room_find_member(room, room->owner);
    bool is_won = game->status == STATUS_WON, owns = room->owner == room->you;
    Buffer heading = {0}, text = {0}, aside = {0};
    buffer_append_text(&heading, is_won                         ? _("Solved!")
                                 : game->clock == CLOCK_EXPIRED ? _("Out of time")
                                                                : _("Lost"));
    describe_ending(room, game, &text);
    if (race_of(app))
        race_describe_finish(app, &heading, &aside);
    else if (owns)
        buffer_append_text(
            &aside, ui->device == DEVICE_GAMEPAD
                        ? _("Start opens the menu, to play again.")
                        : ui_expand_keys(ui, ui->device, _("Press {restart} to play again.")).text);
    else if (owner)
        buffer_printf(&aside, _("%s can restart the game."), owner->name);
    Card card = banner_begin(ui, place, buffer_text(&heading), is_won ? COLOUR_GOOD : COLOUR_BAD,
                             buffer_text(&text));
    if (is_won) records_ranking_row(app, &card);
    assist_ending_rows(app, &card);
    if (aside.size > 0) card_text(ui, &card, buffer_text(&aside), ASIDE);
    buffer_free(&heading);
    buffer_free(&text);
    buffer_free(&aside);
    if (owns && is_won && !race_of(app)) choice_offer_next(app, &card);
    return card;
}

static Card notice_banner(App *app, Rect place) {
    Ui *ui = &app->ui;
    Card card = card_begin(ui, place.x, place.y, place.width, PADDING);
    Rect heading = rect_cut_top(&card.rest, 24, 4);
    bool is_read =
        button(ui, rect_cut_right(&heading, 52, GAP), (Button){.id = "dismiss", _("OK")});
    ui_label(ui, heading, _("Please note"), (TextStyle){TEXT_HEADING, COLOUR_BAD, .bold = true});
    card_text(ui, &card, app->session.notice, (TextStyle){TEXT_BODY, COLOUR_TEXT, .lines = 6});
    if (is_read || ui_key(ui, SDLK_ESCAPE)) app->session.notice[0] = 0;
    return card;
}

static Card faults_banner(App *app, Rect place) {
    Ui *ui = &app->ui;
    Card card = card_begin(ui, place.x, place.y, place.width, PADDING);
    scene_errors_show(ui, &card, &app->watcher, ui->height / 6);
    card_text(ui, &card, _("You are playing its last good version."),
              (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 1});
    return card;
}

static void stack(Ui *ui, Rect *place, Card card) {
    place->y += card_end(ui, &card).height + GAP;
}

void banners_show(App *app, Rect place) {
    Ui *ui = &app->ui;
    const Client *client = &app->session.client;
    Card note;
    if (race_note(app, place, &note)) stack(ui, &place, note);
    if (client->phase == CLIENT_RECONNECTING)
        stack(ui, &place,
              banner_begin(ui, place, _("Reconnecting…"), COLOUR_TEXT,
                           error_text(&client->error).text));
    else if (app->host.frame.game->status > STATUS_PAUSED && app->game.race.layout == LAYOUT_GAME)
        stack(ui, &place, ending_banner(app, place));

    if (app->session.notice[0]) stack(ui, &place, notice_banner(app, place));
    if (app->watcher.is_in_room && app->watcher.errors.count > 0)
        stack(ui, &place, faults_banner(app, place));
}

/* It repeats by its own clock, because a keyboard repeats only the key that was pressed last, and
 * that may be one that steers. */
static void step_button(App *app, Rect box) {
    Ui *ui = &app->ui;
    uint64_t now = os_now_ms(), *repeat_ms = &app->game.next_step_ms;
    bool is_held = ui_held(ui, BIND_LATER), is_key = is_held && ui_event_is(ui, BIND_LATER);
    if (is_key) ui->event.type = 0;
    is_held |= ui_is_hovered(ui, box) && (SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK);
    Message step = {.type = MSG_STEP};
    if (button(ui, box, (Button){"step", _("Step"), .key = BIND_LATER}) ||
        (is_key && !ui->key_repeats)) {
        session_command(&app->session, &step);
        *repeat_ms = now + FIRST_REPEAT_MS;
    } else if (!is_held) {
        *repeat_ms = 0;
    } else if (*repeat_ms && now >= *repeat_ms && ui->is_draw_only) {
        session_command_latest(&app->session, ui_id("step"), &step);
        *repeat_ms = now + REPEAT_MS;
    }
}

void pause_bar(App *app, Rect place) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    const ClientMember *owner = client_room_find_member(room, room->owner);
    Card card = card_begin(ui, place.x, place.y, place.width, GAP);
    Rect row = card_row(&card, place.height - 2 * GAP - 2);
    if (room->owner == room->you && !race_of(app))
        step_button(app, rect_cut_right(&row, STEP_WIDTH, GAP));
    rect_cut_left(&row, 4, 0);
    Rect first = rect_cut_top(&row, row.height / 2 + 1, 0);
    char text[MAX_NAME + 64];
    if (room->owner == room->you)
        text_copy(text, sizeof text,
                  ui_expand_keys(ui, ui->device, _("Press {pause} to go on.")).text);
    else
        snprintf(text, sizeof text, _("%s can resume the game."),
                 owner ? owner->name : _("The owner"));
    ui_label(ui, row, text, (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 1});
    ui_label(ui, rect_cut_left(&first, 66, 0), _("Paused"),
             (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true});
    snprintf(text, sizeof text, _("at tick %u"), client_room_game(room)->tick);
    ui_label(ui, first, race_of(app) ? _("for every racer") : text,
             (TextStyle){TEXT_BODY, COLOUR_TEXT, .lines = 1});
    card_end(ui, &card);
}

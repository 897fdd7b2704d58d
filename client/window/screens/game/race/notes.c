#include "client/window/screens/game/race/table.h"

#include "common/text/i18n.h"

#include <stdio.h>

enum { ROW = 30 };

static const TextStyle ASIDE = {TEXT_SMALL, COLOUR_DIM, .centred = true, .lines = 2};

void race_wait_for_owner(App *app, Card *card, const char *to_start) {
    const ClientRoom *room = &app->session.client.room;
    const ClientMember *owner = client_room_find_member(room, room->owner);
    char text[MAX_NAME + 96];
    snprintf(text, sizeof text,
             !owner || owner->away ? _("Waiting for %s to come back and start %s.")
                                   : _("Waiting for %s to start %s."),
             owner ? owner->name : _("the owner"), to_start);
    card_text(&app->ui, card, text, (TextStyle){TEXT_SMALL, COLOUR_ACCENT, true, true, 1});
}

void race_describe_finish(const App *app, Buffer *heading, Buffer *aside) {
    const ClientRace *race = race_of(app);
    const Standing *own = &race->standings[client_room_you(&app->session.client.room)->game];
    bool is_running = race->phase == PHASE_RUNNING;
    if (own->place) {
        buffer_clear(heading);
        describe_place(own->place, heading);
        buffer_append_text(heading, _(", in "));
        describe_race_time(own->ticks, heading);
    }
    if (!is_running)
        buffer_append_text(aside, _("The round is over."));
    else if (app->host.frame.game->status == STATUS_WON)
        buffer_printf(aside, _("Waiting for the rest: %zu still racing."),
                      table_of(race).still_racing);
    else if (app->host.frame.may_play)
        buffer_append_text(
            aside, ui_expand_keys(&app->ui, app->ui.device,
                                  _("The race goes on: press {restart} to start your copy again."))
                       .text);
}

static void follow_row(App *app, Rect row) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    uint32_t game = client_room_you(room)->game, count = (uint32_t)table_of(&room->race).count;
    if (button(ui, rect_cut_right(&row, 66, GAP), (Button){"boards", _("All"), .key = BIND_BOARDS}))
        app->game.race.watching = WATCH_ALL;
    bool back =
        button(ui, rect_cut_left(&row, 56, 4), (Button){"previous copy", "←", .key = BIND_EARLIER});
    bool on =
        button(ui, rect_cut_right(&row, 56, 4), (Button){"next copy", "→", .key = BIND_LATER});
    if ((back || on) && count > 0) race_follow_copy(app, (game + (on ? 1 : count - 1)) % count);
    Buffer text = {0};
    client_room_game_name(room, game, &text);
    buffer_append_text(&text, " · ");
    standing_in_brief(&room->race.standings[game], &text);
    ui_label(ui, row, buffer_text(&text), (TextStyle){TEXT_BODY, COLOUR_TEXT, true, true, 1});
    buffer_free(&text);
}

static const char *why_you_watch(const App *app) {
    const ClientRoom *room = &app->session.client.room;
    if (client_room_you(room)->part != PART_WAITING) return NULL;
    return _("You will race in the next round.");
}

bool race_note(App *app, Rect place, Card *card) {
    const ClientRace *race = race_of(app);
    if (!race || app->host.frame.may_play || race->phase < PHASE_RUNNING ||
        app->game.race.layout != LAYOUT_GAME)
        return false;
    *card = card_begin(&app->ui, place.x, place.y, place.width, GAP);
    follow_row(app, card_row(card, ROW));
    if (why_you_watch(app)) card_text(&app->ui, card, why_you_watch(app), ASIDE);
    return true;
}

void boards_advice(App *app, Rect place) {
    Ui *ui = &app->ui;
    KeyText following =
        ui_expand_keys(ui, ui->device, _("Click a game to follow it, or press {boards}."));
    const char *lines[] = {why_you_watch(app), client_game_is_visible(app->host.frame.game)
                                                   ? following.text
                                                   : _("The room's owner has hidden the boards.")};
    TextStyle style = {TEXT_SMALL, WHITE, true, true, 2};
    for (size_t i = COUNT_OF(lines); i-- > 0;) {
        if (!lines[i]) continue;
        place.y -= ui_measure(ui, lines[i], style, place.width).height + GAP;
        ui_text(ui, place, lines[i], style);
    }
}

#include "client/window/screens/help/help.h"
#include "client/window/screens/panels.h"
#include "client/window/screens/passage.h"
#include "client/window/screens/people.h"
#include "client/window/screens/race/race.h"
#include "client/window/screens/room_settings.h"
#include "client/window/screens/settings.h"

#include <stdio.h>

enum { DIALOG_WIDTH = 460, BESIDE_RULES = 420, RULES_LINE = 19 };

static const Style BODY = {TEXT_BODY, INK, .lines = 14}, ASIDE = {TEXT_SMALL, INK_SOFT, .lines = 4};

static Card invite_dialog(App *app) {
    Ui *ui = &app->ui;
    const LocalServer *server = &app->visit.server;
    Card card = dialog_begin(ui, DIALOG_WIDTH, 330, "Invite your friends");
    card_text(ui, &card,
              server->for_friends.only_loopback
                  ? "On this computer, they choose \"Join an address\" and type:"
                  : "On your network, they choose \"Join an address\" and type:",
              BODY);
    for (size_t i = 0; i < server->for_friends.count; i++)
        card_text(ui, &card, server->for_friends.items[i].text,
                  (Style){i ? TEXT_BODY : TEXT_LARGE, ACCENT, true, true, 1});
    char line[200];
    snprintf(line, sizeof line,
             "From the internet, they need your public address, with UDP port %u forwarded to this "
             "computer.",
             server->address.port);
    card_text(ui, &card, line, ASIDE);
    snprintf(line, sizeof line, "Your key's fingerprint: %s", server->fingerprint.text);
    card_text(ui, &card, line, ASIDE);
    return card;
}

static const char *const TOOL_KEYS =
    "T tunes the scene, where it has parameters. F2 shows velocity and acceleration, F3 the "
    "network, and F4 coordinates. P pauses, and the full stop then steps one tick. F5 opens the "
    "settings, and F8 the records.";

static Card rules_dialog(App *app) {
    Ui *ui = &app->ui;
    const Scene *scene = app->visit.client.room.scene;
    Buffer rules = {0};
    scene->kind->voice->rules(scene->spec, &rules);
    double width = DIALOG_WIDTH + 160;
    Style passage = BODY;
    passage.lines = (int)clamped((ui->height - BESIDE_RULES) / RULES_LINE, 3, BODY.lines);
    Card card = dialog_begin(ui, width,
                             350 + ui_measure(ui, buffer_text(&rules), passage, width - 44).height,
                             scene->title);
    if (scene->description[0]) card_text(ui, &card, scene->description, ASIDE);
    card_passage(ui, &card, "all rules", buffer_text(&rules), passage, &app->game.first_help_row);
    card_row(&card, 0);
    card_text(ui, &card, app->theatre.view->keys, ASIDE);
    help_keys(app, &card, ASIDE);
    card_text(ui, &card, TOOL_KEYS, ASIDE);
    card_text(ui, &card,
              "Buttons show their keys. Tab moves between them, Enter chats, and Escape closes.",
              ASIDE);
    buffer_free(&rules);
    return card;
}

void game_dialog(App *app) {
    static Card (*const dialogs[])(App *) = {
        [DIALOG_INVITE] = invite_dialog,     [DIALOG_RULES] = rules_dialog,
        [DIALOG_SETTINGS] = settings_dialog, [DIALOG_ROOM] = room_settings_dialog,
        [DIALOG_PEOPLE] = people_dialog,     [DIALOG_END_ROUND] = end_round_dialog,
        [DIALOG_GIVE_UP] = give_up_dialog};
    const RoomView *room = &app->visit.client.room;
    bool is_for_owner = app->game.dialog == DIALOG_ROOM || app->game.dialog == DIALOG_PEOPLE;
    if (is_for_owner && room->owner != room->you) app->game.dialog = DIALOG_NONE;
    if (app->game.dialog == DIALOG_NONE) return;
    Ui *ui = &app->ui;
    bool asks = race_asks_first(app) || people_dialog_asks(app);
    Card card = dialogs[app->game.dialog](app);
    Rect row = card_row(&card, CONTROL_HEIGHT + GAP);
    rect_cut_top(&row, 0, GAP);
    if (button(ui, rect_cut_right(&row, 110, 0),
               (Button){.id = "close", asks ? "Cancel" : "Close"}) ||
        ui_key(ui, SDLK_ESCAPE))
        app->game.dialog = DIALOG_NONE;
    card_end(ui, &card);
}

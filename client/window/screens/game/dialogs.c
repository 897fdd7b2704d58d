#include "client/window/screens/assist/assist.h"
#include "client/window/screens/game/hud.h"
#include "client/window/screens/game/menu.h"
#include "client/window/screens/game/moderation_dialog.h"
#include "client/window/screens/game/room_settings.h"
#include "client/window/screens/overlays.h"
#include "client/window/screens/race/race.h"
#include "client/window/screens/settings/settings.h"
#include "client/window/ui/scroll_text.h"

enum { DIALOG_WIDTH = 460, BESIDE_RULES = 420, RULES_LINE = 19 };

static const Style BODY = {TEXT_BODY, INK, .lines = 14}, ASIDE = {TEXT_SMALL, INK_SOFT, .lines = 4};

static void invitation_rows(App *app, Card *card, const Address *server) {
    Ui *ui = &app->ui;
    Buffer invitation = {0};
    invitation_write(server, app->visit.client.room.name, &invitation);
    card_text(ui, card, buffer_text(&invitation), (Style){TEXT_HEADING, ACCENT, true, true, 3});
    card_row(card, 0);
    Button copy = {"copy invitation", app->game.is_copied ? _("Copied") : _("Copy the invitation"),
                   .primary = true};
    if (button(ui, card_row(card, CONTROL_HEIGHT), copy) || ui_chord(ui, SDLK_c))
        app->game.is_copied = SDL_SetClipboardText(buffer_text(&invitation)) == 0;
    buffer_free(&invitation);
}

static void hosting_rows(Ui *ui, Card *card, const LocalServer *server) {
    Buffer text = {0};
    say(&text, server->for_friends.only_loopback
                   ? _("It works only on this computer, whose address is:")
                   : _("It works on your network, where your address is:"));
    card_text(ui, card, buffer_text(&text), ASIDE);
    for (size_t i = 0; i < server->for_friends.count; i++)
        card_text(ui, card, server->for_friends.items[i].text,
                  (Style){TEXT_BODY, INK, true, true, 1});
    buffer_clear(&text);
    say(&text,
        _("From the internet, they need your public address, with UDP port %u forwarded to this "
          "computer."),
        server->address.port);
    card_text(ui, card, buffer_text(&text), ASIDE);
    buffer_clear(&text);
    say(&text, _("Your key's fingerprint: %s"), server->fingerprint.text);
    card_text(ui, card, buffer_text(&text), ASIDE);
    buffer_free(&text);
}

static Card invite_dialog(App *app) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    bool hosts = visit->kind == VISIT_HOSTING;
    Card card = dialog_begin(ui, DIALOG_WIDTH, hosts ? 460 : 270, _("Invite your friends"));
    card_text(ui, &card, _("They choose “Join an address”, and paste this:"), BODY);
    Address server = visit->client.uplink.plan.address;
    Refusal never;
    if (hosts) address_parse(visit->server.for_friends.items[0].text, &server, &never);
    invitation_rows(app, &card, &server);
    if (hosts) hosting_rows(ui, &card, &visit->server);
    return card;
}

static const char *const TOOL_KEYS =
    N_("{tune} tunes the scene, where it has parameters. {arrows} shows velocity and acceleration, "
       "{network} the network, and {grid} coordinates. {pause} pauses, and {later} then steps one "
       "tick. Enter chats.");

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
                             scene_words(scene->title));
    if (scene->description[0]) card_text(ui, &card, scene_words(scene->description), ASIDE);
    card_passage(ui, &card, "all rules", buffer_text(&rules), passage, &app->game.first_help_row);
    card_row(&card, 0);
    card_text(ui, &card, ui_keyed(ui, ui->device, view_keys(app->theatre.view)).text, ASIDE);
    help_keys(app, &card, ASIDE);
    card_text(ui, &card, ui_keyed(ui, ui->device, _(TOOL_KEYS)).text, ASIDE);
    card_text(ui, &card, guide_to_menus(ui).text, ASIDE);
    buffer_free(&rules);
    return card;
}

void game_dialog(App *app) {
    static Card (*const dialogs[])(App *) = {
        [DIALOG_INVITE] = invite_dialog,       [DIALOG_RULES] = rules_dialog,
        [DIALOG_MENU] = game_menu_dialog,      [DIALOG_LEAVE] = leave_dialog,
        [DIALOG_ROOM] = room_settings_dialog,  [DIALOG_PEOPLE] = people_dialog,
        [DIALOG_END_ROUND] = end_round_dialog, [DIALOG_GIVE_UP] = give_up_dialog};
    const RoomView *room = &app->visit.client.room;
    bool is_for_owner = app->game.dialog == DIALOG_ROOM || app->game.dialog == DIALOG_PEOPLE;
    if (is_for_owner && room->owner != room->you) app->game.dialog = DIALOG_NONE;
    app->game.is_copied &= app->game.dialog == DIALOG_INVITE;
    unsigned dialog = app->game.dialog;
    if (dialog == DIALOG_NONE) return;
    Ui *ui = &app->ui;
    bool asks = race_asks_first(app) || people_dialog_asks(app);
    Card card = dialogs[dialog](app);
    bool closes = ui_key(ui, SDLK_ESCAPE) || (dialog == DIALOG_RULES && ui_command(ui, BIND_HELP));
    if (dialog != DIALOG_MENU) {
        card_row(&card, 0);
        Rect row = card_row(&card, CONTROL_HEIGHT);
        closes |= button(ui, rect_cut_right(&row, 110, GAP),
                         (Button){.id = "close", asks ? _("Cancel") : _("Close")});
        if (dialog == DIALOG_RULES && button(ui, rect_cut_right(&row, 170, GAP),
                                             (Button){.id = "all keys", _("Keys and buttons")}))
            settings_open_keys(app);
    }
    card_end(ui, &card);
    if (closes) app->game.dialog = DIALOG_NONE;
    if (closes) ui_focus(ui, NULL);
}

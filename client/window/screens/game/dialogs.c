#include "client/window/dialogs/overlays.h"
#include "client/window/dialogs/settings_dialog.h"
#include "client/window/screens/game/assist.h"
#include "client/window/screens/game/hud.h"
#include "client/window/screens/game/menu.h"
#include "client/window/screens/game/moderation_dialog.h"
#include "client/window/screens/game/race/race.h"
#include "client/window/screens/game/room_settings.h"
#include "client/window/ui/scroll_text.h"

enum { DIALOG_WIDTH = 460, BESIDE_RULES = 420, RULES_LINE = 19 };

static const TextStyle BODY = {TEXT_BODY, COLOUR_TEXT, .lines = 14},
                       ASIDE = {TEXT_SMALL, COLOUR_DIM, .lines = 4};

static void invitation_rows(App *app, Card *card, const ServerUrl *server) {
    Ui *ui = &app->ui;
    Buffer invitation = {0};
    url_write_invitation(server, app->session.client.room.name, &invitation);
    card_text(ui, card, buffer_text(&invitation),
              (TextStyle){TEXT_HEADING, COLOUR_ACCENT, true, true, 3});
    card_row(card, 0);
    Button copy = {"copy invitation", app->game.is_copied ? _("Copied") : _("Copy the invitation"),
                   .primary = true};
    if (button(ui, card_row(card, CONTROL_HEIGHT), copy) || ui_ctrl_key(ui, SDLK_c))
        app->game.is_copied = SDL_SetClipboardText(buffer_text(&invitation)) == 0;
    buffer_free(&invitation);
}

static void hosting_rows(Ui *ui, Card *card, const LocalServer *server) {
    Buffer text = {0};
    add_sentence(&text, server->lan_addresses.only_loopback
                            ? _("It works only on this computer, whose address is:")
                            : _("It works on your network, where your address is:"));
    card_text(ui, card, buffer_text(&text), ASIDE);
    for (size_t i = 0; i < server->lan_addresses.count; i++)
        card_text(ui, card, server->lan_addresses.items[i].text,
                  (TextStyle){TEXT_BODY, COLOUR_TEXT, true, true, 1});
    buffer_clear(&text);
    add_sentence(
        &text,
        _("From the internet, they need your public address, with UDP port %u forwarded to this "
          "computer."),
        server->address.port);
    card_text(ui, card, buffer_text(&text), ASIDE);
    buffer_clear(&text);
    add_sentence(&text, _("Your key's fingerprint: %s"), server->fingerprint.text);
    card_text(ui, card, buffer_text(&text), ASIDE);
    buffer_free(&text);
}

static Card invite_dialog(App *app) {
    Ui *ui = &app->ui;
    const ClientSession *session = &app->session;
    bool hosts = session->kind == SESSION_HOSTING;
    Card card = dialog_begin(ui, DIALOG_WIDTH, hosts ? 460 : 270, _("Invite your friends"));
    card_text(ui, &card, _("They choose “Join an address”, and paste this:"), BODY);
    ServerUrl server = session->client.connection.def.address;
    Error never;
    if (hosts) url_parse(session->server.lan_addresses.items[0].text, &server, &never);
    invitation_rows(app, &card, &server);
    if (hosts) hosting_rows(ui, &card, &session->server);
    return card;
}

static const char *const TOOL_KEYS =
    N_("{tune} tunes the scene, where it has parameters. {arrows} shows velocity and acceleration, "
       "{network} the network, and {grid} coordinates. {pause} pauses, and {later} then steps one "
       "tick. Enter chats.");

static Card rules_dialog(App *app) {
    Ui *ui = &app->ui;
    const Scene *scene = app->session.client.room.scene;
    Buffer rules = {0};
    scene->kind->text->describe_rules(scene->spec, &rules);
    double width = DIALOG_WIDTH + 160;
    TextStyle passage = BODY;
    passage.lines = (int)clamp((ui->height - BESIDE_RULES) / RULES_LINE, 3, BODY.lines);
    Card card = dialog_begin(ui, width,
                             350 + ui_measure(ui, buffer_text(&rules), passage, width - 44).height,
                             translate_scene_text(scene->title));
    if (scene->description[0])
        card_text(ui, &card, translate_scene_text(scene->description), ASIDE);
    card_scroll_text(ui, &card, "all rules", buffer_text(&rules), passage,
                     &app->game.first_help_row);
    card_row(&card, 0);
    card_text(ui, &card, ui_expand_keys(ui, ui->device, view_keys(app->host.view)).text, ASIDE);
    help_keys(app, &card, ASIDE);
    card_text(ui, &card, ui_expand_keys(ui, ui->device, _(TOOL_KEYS)).text, ASIDE);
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
    const ClientRoom *room = &app->session.client.room;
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

#include "client/window/screens/game/menu.h"

#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/dialogs/overlays.h"
#include "client/window/dialogs/scene_picker.h"
#include "client/window/dialogs/settings_dialog.h"
#include "client/window/screens/game/race/race.h"

enum { WIDTH = 320, ROW = 38, BESIDE_ROWS = 80, USUAL_ROWS = 8 };

void game_menu_open(App *app) {
    const ClientGame *game = app->host.frame.game;
    app->game.dialog = DIALOG_MENU;
    ui_focus(&app->ui, "resume");
    if (app->session.kind != SESSION_PRIVATE || race_of(app) || game->status != STATUS_PLAYING)
        return;
    session_command(&app->session, &(Message){.type = MSG_PAUSE});
    app->game.paused_epoch = game->epoch;
}

static void let_game_go_on(App *app) {
    const ClientGame *game = app->host.frame.game;
    if (app->game.paused_epoch && app->game.paused_epoch == game->epoch &&
        game->status <= STATUS_PAUSED)
        session_command(&app->session, &(Message){.type = MSG_RESUME});
    app->game.paused_epoch = 0;
}

void game_menu_follow(App *app) {
    if (app->game.dialog != DIALOG_NONE || app->picker.is_open || overlays_cover(app)) return;
    let_game_go_on(app);
    if (ui_has_focus(&app->ui, "resume")) ui_focus(&app->ui, NULL);
}

void game_ask_to_leave(App *app) {
    if (race_is_yours_to_lose(app))
        app->game.dialog = DIALOG_LEAVE;
    else
        app->game.wants_to_leave = true;
}

/* Whatever is pressed, the menu closes. */
static bool item(App *app, Card *card, Button spec) {
    if (!button(&app->ui, card_row(card, ROW), spec)) return false;
    app->game.dialog = DIALOG_NONE;
    ui_focus(&app->ui, NULL);
    return true;
}

Card game_menu_dialog(App *app) {
    const ClientRoom *room = &app->session.client.room;
    bool is_shared = app->session.kind != SESSION_PRIVATE,
         has_room = is_shared && room->owner == room->you;
    Card card =
        dialog_begin(&app->ui, WIDTH,
                     BESIDE_ROWS + (USUAL_ROWS + is_shared + has_room) * (ROW + GAP), _("Menu"));
    app->game.cursor.is_wanted =
        item(app, &card, (Button){"resume", _("Back to the game"), .primary = true});
    Button restart = race_or_game_restart(app);
    restart.primary = false;
    if (item(app, &card, restart)) {
        let_game_go_on(app);
        session_command(&app->session, &(Message){.type = MSG_RESTART});
    }
    if (item(app, &card, (Button){"scenes", _("Choose a scene"), .key = BIND_SCENES}))
        scene_picker_open(app, room->scene->id);
    if (item(app, &card, (Button){"help", _("Help"), .key = BIND_HELP}))
        app->game.dialog = DIALOG_RULES;
    if (item(app, &card, (Button){"records", _("Records"), .key = BIND_RECORDS}))
        records_open(app, room->scene->id);
    if (is_shared && item(app, &card, (Button){.id = "invite", _("Invite")}))
        app->game.dialog = DIALOG_INVITE;
    if (has_room && item(app, &card, (Button){"room", _("Room settings"), .key = BIND_ROOM}))
        app->game.dialog = DIALOG_ROOM;
    if (item(app, &card, (Button){"settings", _("Settings"), .key = BIND_SETTINGS}))
        settings_open(app);
    if (item(app, &card, (Button){.id = "leave", _("Leave")})) game_ask_to_leave(app);
    app->wants_to_quit |= item(
        app, &card,
        (Button){.id = "quit",
                 app->session.kind == SESSION_HOSTING ? _("Stop hosting and quit") : _("Quit")});
    return card;
}

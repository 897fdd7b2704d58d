#include "client/window/dialogs/scene_picker.h"
#include "client/window/screens/shared/menu.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

enum { LIST_WIDTH = 600, FORM_WIDTH = 420, NEW_WIDTH = 500, BESIDE_ROWS = 290 };

static void turn_to(App *app, unsigned page) {
    app->rooms.page = page;
    field_set(&app->rooms.password, "");
    ui_focus(&app->ui, page == ROOMS_NEW        ? "room name"
                       : page == ROOMS_PASSWORD ? "room password"
                                                : NULL);
}

void rooms_screen_show(App *app) {
    if (error_is(&app->session.error, REASON_ROOM_PASSWORD))
        turn_to(app, ROOMS_PASSWORD);
    else if (error_is(&app->session.error, REASON_ROOM_EXISTS))
        ui_focus(&app->ui, "room name");
    else if (!session_has_error(&app->session) || app->rooms.page == ROOMS_PASSWORD ||
             error_is(&app->session.error, REASON_KICKED) ||
             error_is(&app->session.error, REASON_ROOM_CLOSED))
        turn_to(app, ROOMS_LIST);
}

static void join(App *app) {
    const RoomsScreen *form = &app->rooms;
    bool creates = form->page == ROOMS_NEW;
    JoinDef plan = {
        .room = form->name.text,
        .password = form->password.text,
        .spectate = form->spectate,
        .create = creates,
        .create_only = creates,
        .scene = creates && form->scene[0] ? form->scene : NULL,
        .scene_is_listed = true,
        .mode = form->mode,
        .practice = form->practice,
    };
    if (creates && form->typed.name[0]) {
        plan.scene = form->typed.name;
        plan.scene_is_listed = !form->typed.is_file;
    }
    session_join_room(&app->session, &plan);
}

static void room_row(App *app, Card *card, const ListedRoom *room) {
    Ui *ui = &app->ui;
    Rect inner = menu_row(ui, card);
    Rect watch_box = rect_cut_right(&inner, 74, 6), play_box = rect_cut_right(&inner, 74, GAP);
    char text[MAX_TITLE + 96], play[MAX_WIDGET_ID], watch[MAX_WIDGET_ID];
    snprintf(text, sizeof text, _("%s%s · %u playing, %u watching · %s"),
             room->has_password ? _("Password · ") : "",
             room->mode == MODE_RACE ? _("Race") : _("Co-op"), room->players, room->spectators,
             translate_scene_text(room->title));
    menu_row_text(ui, inner, room->name, text);
    snprintf(play, sizeof play, "play %s", room->name);
    snprintf(watch, sizeof watch, "watch %s", room->name);
    bool plays = button(ui, play_box,
                        (Button){play, _("Play"), true, .dimmed = room->players >= room->seats});
    bool watches = button(ui, watch_box, (Button){.id = watch, _("Watch")});
    if (!plays && !watches) return;
    field_set(&app->rooms.name, room->name);
    app->rooms.spectate = watches;
    turn_to(app, room->has_password ? ROOMS_PASSWORD : ROOMS_LIST);
    session_set_error(&app->session, NULL);
    if (!room->has_password) join(app);
}

void rooms_screen_offer_room(App *app) {
    if (app->rooms.page == ROOMS_NEW) return;
    field_set(&app->rooms.name, app->session.client.room_list.rooms.count == 0 ? DEFAULT_ROOM : "");
    app->rooms.spectate = app->options.join.spectate;
    app->rooms.mode = app->options.join.mode;
    turn_to(app, ROOMS_NEW);
}

static void list_page(App *app) {
    Ui *ui = &app->ui;
    const Client *client = &app->session.client;
    size_t count = client->room_list.rooms.count, shown = menu_rows_shown(ui, count, BESIDE_ROWS);
    Card card = menu_begin(ui, LIST_WIDTH, 200 + (double)(shown ? shown : 1) * (MENU_ROW + GAP));
    bool is_host = app->session.kind == SESSION_HOSTING;
    char line[sizeof client->connection.def.address.text + sizeof(ErrorText)];
    if (client->phase == CLIENT_RECONNECTING)
        snprintf(line, sizeof line, _("%s Reconnecting…"), error_text(&client->error).text);
    else
        snprintf(line, sizeof line, is_host ? _("You are hosting at %s") : _("On %s"),
                 is_host ? app->session.server.lan_addresses.items[0].text
                         : client->connection.def.address.text);
    menu_heading(ui, &card, _("Rooms"), line);
    if (app->session.notice[0])
        card_text(ui, &card, app->session.notice,
                  (TextStyle){TEXT_BODY, COLOUR_ACCENT, true, .lines = 3});

    menu_scroll(ui, &card, &app->rooms.first_row, shown, count);
    for (size_t i = 0; i < shown; i++)
        room_row(app, &card, &client->room_list.rooms.items[app->rooms.first_row + i]);
    if (count == 0) menu_empty_row(ui, &card, _("Nobody is playing yet. Make the first room."));
    card_row(&card, 0);
    menu_problem(app, &card);
    if (is_host) ui_key(ui, SDLK_ESCAPE); /* used up, so that it does not stand for Stop hosting */
    MenuChoice choice =
        menu_buttons(ui, &card, (Button){"new room", _("New room"), .key = BIND_NEW_ROOM},
                     is_host ? _("Stop hosting") : _("Disconnect"));
    card_end(ui, &card);
    if (choice != MENU_NEITHER) session_set_error(&app->session, NULL);
    if (choice == MENU_BACK && is_host) turn_to(app, ROOMS_STOP);
    if (choice == MENU_BACK && !is_host) session_stop(&app->session);
    if (choice == MENU_FORWARD) rooms_screen_offer_room(app);
}

static void choose_scene(App *app, Card *card) {
    Ui *ui = &app->ui;
    const RoomList *listing = &app->session.client.room_list;
    size_t count = listing->scenes.count, chosen = listed_index(listing, app->rooms.scene);
    size_t before = chosen;
    char *typed = app->rooms.typed.name;
    if (count == 0) return;
    card_text(ui, card, _("Scene"), (TextStyle){TEXT_SMALL, COLOUR_DIM, .bold = true});
    Rect row = rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP * 1.5);
    if (button(ui, rect_cut_left(&row, 44, GAP), (Button){.id = "previous scene", "←"}))
        chosen += count - 1;
    if (button(ui, rect_cut_right(&row, 44, GAP), (Button){.id = "next scene", "→"})) chosen += 1;
    if (chosen != before) typed[0] = 0;
    const ListedScene *scene = &listing->scenes.items[chosen % count];
    text_copy(app->rooms.scene, sizeof app->rooms.scene, scene->id);
    const char *slash = strrchr(typed, '/');
    char label[MAX_CHAT + 8];
    snprintf(label, sizeof label, "%s ▾",
             slash      ? slash + 1
             : typed[0] ? typed
                        : translate_scene_text(scene->title));
    if (button(ui, row, (Button){.id = "scenes", label}))
        scene_picker_open(app, typed[0] ? "" : scene->id);
}

static void finish_form(App *app, Card *card, Button forward, bool entered) {
    menu_problem(app, card);
    MenuChoice choice = menu_buttons(&app->ui, card, forward, _("Back"));
    card_end(&app->ui, card);
    if (entered || choice == MENU_FORWARD) join(app);
    if (choice != MENU_BACK) return;
    session_set_error(&app->session, NULL);
    turn_to(app, ROOMS_LIST);
}

static void choose_mode(Ui *ui, Card *card, RoomMode *mode) {
    Rect row = {card->rest.x, card->rest.y + 3, card->rest.width, 34};
    Rect race = rect_cut_right(&row, 90, 4), coop = rect_cut_right(&row, 90, 0);
    if (button(ui, coop, (Button){"coop", _("Co-op"), .primary = *mode == MODE_COOP}))
        *mode = MODE_COOP;
    if (button(ui, race, (Button){"race", _("Race"), .primary = *mode == MODE_RACE}))
        *mode = MODE_RACE;
    menu_heading(ui, card, _("New room"),
                 *mode == MODE_RACE
                     ? _("Each player or team races on a copy. You start the rounds.")
                     : _("Everyone plays one game. You pause and restart it."));
}

static void new_page(App *app) {
    Ui *ui = &app->ui;
    RoomsScreen *form = &app->rooms;
    Card card = menu_begin(ui, NEW_WIDTH, session_has_error(&app->session) ? 560 : 490);
    choose_mode(ui, &card, &form->mode);
    bool entered =
        menu_field(ui, &card, _("Name"), &form->name,
                   (TextFieldDef){"room name", _("What others will see"), MAX_NAME, false});
    choose_scene(app, &card);
    entered |= menu_field(
        ui, &card, _("Password"), &form->password,
        (TextFieldDef){"room password", _("Leave empty to let anyone in"), MAX_TYPED, true});
    Rect row = rect_cut_top(&card.rest, 28, GAP * 1.5);
    checkbox(ui, rect_cut_left(&row, 200, GAP), "practice", _("Practice, with no clock"),
             &form->practice);
    checkbox(ui, row, "only watch", _("I teach or watch: no seat"), &form->spectate);
    finish_form(app, &card, (Button){.id = "create", _("Make the room")}, entered);
    const RoomList *listing = &app->session.client.room_list;
    if (!scene_picker_show(app, listing, &form->typed)) return;
    if (listed_index(listing, form->typed.name) < listing->scenes.count) {
        text_copy(form->scene, sizeof form->scene, form->typed.name);
        form->typed.name[0] = 0;
    }
    ui_focus(ui, "create");
}

static void password_page(App *app) {
    Ui *ui = &app->ui;
    Card card = menu_begin(ui, FORM_WIDTH, session_has_error(&app->session) ? 340 : 270);
    menu_heading(ui, &card, app->rooms.name.text, _("This room has a password."));
    bool entered = menu_field(ui, &card, _("Password"), &app->rooms.password,
                              (TextFieldDef){"room password", "", MAX_TYPED, true});
    finish_form(app, &card, (Button){.id = "enter", _("Go in")}, entered);
}

/* It always asks, because a listing does not count those who are still choosing a room. */
static void stop_page(App *app) {
    Ui *ui = &app->ui;
    Card card = menu_begin(ui, FORM_WIDTH, 200);
    menu_heading(ui, &card, _("Stop hosting?"),
                 _("Anyone who is connected will be cut off, and every room will end."));
    MenuChoice choice =
        menu_buttons(ui, &card, (Button){.id = "stop hosting", _("Stop hosting")}, _("Back"));
    card_end(ui, &card);
    if (choice != MENU_NEITHER) turn_to(app, ROOMS_LIST);
    if (choice == MENU_FORWARD) session_stop(&app->session);
}

void rooms_screen(App *app) {
    static void (*const pages[])(App *) = {[ROOMS_LIST] = list_page,
                                           [ROOMS_NEW] = new_page,
                                           [ROOMS_PASSWORD] = password_page,
                                           [ROOMS_STOP] = stop_page};
    pages[app->rooms.page](app);
}

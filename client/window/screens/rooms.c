#include "client/window/screens/rooms.h"

#include "client/window/dialogs/scene_grid.h"
#include "client/window/screens/shared/home.h"
#include "common/base/utf8.h"

#include <string.h>

enum { LIST_WIDTH = 600, FORM_WIDTH = 420, NEW_WIDTH = 500, HEIGHT_AROUND_ROWS = 290 };
enum { HOME_HEIGHT = 480, ERROR_HEIGHT = 40 };

void rooms_screen_on_session_start(RoomsScreen *screen, const ClientSession *session) {
    field_set(&screen->name, session->first_join.room);
    screen->spectate = session->first_join.spectate;
}

static void open_page(RoomsScreen *screen, Ui *ui, RoomsPage page) {
    screen->page = page;
    field_set(&screen->password, "");
    ui_focus(ui, page == ROOMS_NEW ? "room name" : page == ROOMS_PASSWORD ? "room password" : NULL);
}

void rooms_screen_enter(RoomsScreen *screen, ScreenContext *ctx) {
    if (error_is(&ctx->session->error, REASON_ROOM_PASSWORD)) {
        field_set(&screen->name, ctx->session->wanted_room);
        screen->spectate = ctx->session->wants_to_watch;
        open_page(screen, ctx->ui, ROOMS_PASSWORD);
        return;
    }
    if (error_is(&ctx->session->error, REASON_ROOM_EXISTS))
        ui_focus(ctx->ui, "room name");
    else if (!session_has_error(ctx->session) || screen->page == ROOMS_PASSWORD ||
             error_is(&ctx->session->error, REASON_KICKED) ||
             error_is(&ctx->session->error, REASON_ROOM_CLOSED))
        open_page(screen, ctx->ui, ROOMS_LIST);
}

static void join_room(RoomsScreen *screen, ScreenContext *ctx) {
    bool creates = screen->page == ROOMS_NEW;
    JoinDef def = {
        .room = screen->name.text,
        .password = screen->password.text,
        .spectate = screen->spectate,
        .create = creates,
        .create_only = creates,
        .scene = creates && screen->scene[0] ? screen->scene : NULL,
        .scene_is_listed = true,
        .mode = screen->mode,
        .practice = screen->practice,
    };
    if (creates && screen->typed.name[0]) {
        def.scene = screen->typed.name;
        def.scene_is_listed = !screen->typed.is_file;
    }
    if (platform_is_browser())
        session_join_room_as(ctx->session, player_name(ctx), &def);
    else
        session_join_room(ctx->session, &def);
}

static void room_row(RoomsScreen *screen, ScreenContext *ctx, Card *card, const ListedRoom *room) {
    Rect inner = menu_row(ctx->ui, card);
    Rect watch_box = rect_cut_right(&inner, 74, 6), play_box = rect_cut_right(&inner, 74, GAP);
    const char *text =
        FORMAT(_("%s%s · %u playing, %u watching · %s"), room->has_password ? _("Password · ") : "",
               room->mode == MODE_RACE ? _("Race") : _("Co-op"), room->players, room->spectators,
               translate_scene_text(room->title));
    menu_row_text(ctx->ui, inner, room->name, text);
    const char *play = FORMAT("play %s", room->name), *watch = FORMAT("watch %s", room->name);
    bool plays = button(ctx->ui, play_box,
                        (Button){play, _("Play"), true, room->players >= room->seats,
                                 .spoken = FORMAT(_("Play in %s"), room->name)});
    bool watches = button(ctx->ui, watch_box,
                          (Button){watch, _("Watch"), .spoken = FORMAT(_("Watch %s"), room->name)});
    if ((!plays && !watches) || (platform_is_browser() && !check_player_name(ctx))) return;
    field_set(&screen->name, room->name);
    screen->spectate = watches;
    open_page(screen, ctx->ui, room->has_password ? ROOMS_PASSWORD : ROOMS_LIST);
    session_set_error(ctx->session, NULL);
    if (!room->has_password) join_room(screen, ctx);
}

void rooms_screen_open_new_room(RoomsScreen *screen, ScreenContext *ctx) {
    if (screen->page == ROOMS_NEW) return;
    field_set(&screen->name, ctx->session->client.room_list.rooms.count == 0 ? DEFAULT_ROOM : "");
    screen->spectate = ctx->session->first_join.spectate;
    screen->mode = ctx->session->first_join.mode;
    open_page(screen, ctx->ui, ROOMS_NEW);
}

static void room_rows(RoomsScreen *screen, ScreenContext *ctx, Card *card, size_t shown) {
    const Client *client = &ctx->session->client;
    size_t count = client->room_list.rooms.count;
    if (ctx->session->notice[0])
        card_text(ctx->ui, card, ctx->session->notice,
                  (TextStyle){TEXT_BODY, COLOUR_ACCENT, true, .lines = 3});
    menu_scroll(ctx->ui, card, &screen->first_row, shown, count);
    for (size_t i = 0; i < shown; i++)
        room_row(screen, ctx, card, &client->room_list.rooms.items[screen->first_row + i]);
    if (count == 0)
        menu_empty_row(ctx->ui, card,
                       client->server_info.host_makes_rooms
                           ? _("The host has not made a room yet.")
                           : _("Nobody is playing yet. Make the first room."));
    card_row(card, 0);
}

/* It is dimmed if only the host makes rooms, and the server then explains its refusal. */
static Button new_room_button(const ScreenContext *ctx) {
    return (Button){"new room", _("New room"),
                    .dimmed = ctx->session->client.server_info.host_makes_rooms,
                    .key = BIND_NEW_ROOM};
}

/* A browser has no other server to go to, so its list of rooms is also its first page. */
static void home_page(RoomsScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const Client *client = &ctx->session->client;
    size_t shown;
    double other_height = HOME_HEIGHT + (session_has_error(ctx->session) ? ERROR_HEIGHT : 0);
    Card card =
        menu_begin_list(ui, LIST_WIDTH, client->room_list.rooms.count, other_height, &shown);
    bool plays = home_rows(ctx, &card, _("Play alone"));
    card_row(&card, 0);
    card_text(ui, &card, client->phase == CLIENT_RECONNECTING ? _("Reconnecting…") : _("Rooms"),
              heading_style(TEXT_SMALL, COLOUR_DIM));
    room_rows(screen, ctx, &card, shown);
    Rect row = card_row(&card, CONTROL_HEIGHT);
    if (button(ui, rect_cut_left(&row, row.width - HOME_BUTTONS_WIDTH, 6), new_room_button(ctx)) &&
        check_player_name(ctx)) {
        session_set_error(ctx->session, NULL);
        rooms_screen_open_new_room(screen, ctx);
    }
    home_buttons(ctx, &row);
    card_end(ui, &card);
    SceneChoice choice = {0};
    bool chooses = scene_picker_show(ctx->picker, &choice);
    if ((!plays && !chooses) || (ctx->overlays->dialog.name.text[0] && !check_player_name(ctx)))
        return;
    JoinDef alone = {true, .scene = chooses ? choice.name : NULL,
                     .scene_is_listed = !choice.is_file};
    session_join_room_as(ctx->session, player_name(ctx), &alone);
}

static void list_page(RoomsScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const Client *client = &ctx->session->client;
    size_t count = client->room_list.rooms.count, shown;
    Card card = menu_begin_list(ui, LIST_WIDTH, count, HEIGHT_AROUND_ROWS, &shown);
    bool is_host = ctx->session->kind == SESSION_HOSTING;
    if (is_host) local_addresses_refresh(&ctx->session->server.lan_addresses);
    char line[sizeof client->connection.def.address.text + sizeof(ErrorText)];
    if (client->phase == CLIENT_RECONNECTING)
        snprintf(line, sizeof line, _("%s Reconnecting…"), error_text(&client->error).text);
    else
        snprintf(line, sizeof line, is_host ? _("You are hosting at %s") : _("On %s"),
                 is_host ? ctx->session->server.lan_addresses.items[0].text
                         : client->connection.def.address.text);
    menu_heading(ui, &card, _("Rooms"), line);
    room_rows(screen, ctx, &card, shown);
    menu_error(ctx, &card);
    /* Consume Escape, so that it does not press "Stop hosting". */
    if (is_host) ui_key(ui, KEY_ESCAPE);
    MenuChoice choice = menu_buttons(ui, &card, new_room_button(ctx),
                                     is_host ? _("Stop hosting") : _("Disconnect"));
    card_end(ui, &card);
    if (choice != MENU_NEITHER) session_set_error(ctx->session, NULL);
    if (choice == MENU_BACK && is_host) open_page(screen, ui, ROOMS_STOP);
    if (choice == MENU_BACK && !is_host) session_stop(ctx->session);
    if (choice == MENU_FORWARD) rooms_screen_open_new_room(screen, ctx);
}

static void scene_row(RoomsScreen *screen, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const RoomList *list = &ctx->session->client.room_list;
    size_t count = list->scenes.count, chosen = listed_scene_index(list, screen->scene);
    size_t before = chosen;
    char *typed = screen->typed.name;
    if (count == 0) return;
    Rect row = menu_field_box(ui, card, _("Scene"));
    if (button(ui, rect_cut_left(&row, 44, GAP), (Button){.id = "previous scene", "←"}))
        chosen += count - 1;
    if (button(ui, rect_cut_right(&row, 44, GAP), (Button){.id = "next scene", "→"})) chosen += 1;
    if (chosen != before) typed[0] = 0;
    const ListedScene *scene = &list->scenes.items[chosen % count];
    text_copy(screen->scene, sizeof screen->scene, scene->id);
    const char *slash = strrchr(typed, '/');
    const char *name = slash ? slash + 1 : typed[0] ? typed : translate_scene_text(scene->title);
    if (button(ui, row, (Button){.id = "scenes", FORMAT("%s ▾", name)}))
        scene_picker_open(ctx->picker, typed[0] ? "" : scene->id);
}

static void finish_form(RoomsScreen *screen, ScreenContext *ctx, Card *card, Button forward,
                        bool entered) {
    menu_error(ctx, card);
    MenuChoice choice = menu_buttons(ctx->ui, card, forward, _("Back"));
    card_end(ctx->ui, card);
    if (entered || choice == MENU_FORWARD) join_room(screen, ctx);
    if (choice != MENU_BACK) return;
    session_set_error(ctx->session, NULL);
    open_page(screen, ctx->ui, ROOMS_LIST);
}

static void mode_row(Ui *ui, Card *card, RoomMode *mode) {
    Rect row = {card->rest.x, card->rest.y + 3, card->rest.width, 34};
    Rect race = rect_cut_right(&row, 90, 4), coop = rect_cut_right(&row, 90, 0);
    if (button(ui, coop,
               (Button){"coop", _("Co-op"), *mode == MODE_COOP, .is_chosen = *mode == MODE_COOP}))
        *mode = MODE_COOP;
    if (button(ui, race,
               (Button){"race", _("Race"), *mode == MODE_RACE, .is_chosen = *mode == MODE_RACE}))
        *mode = MODE_RACE;
    menu_heading(ui, card, _("New room"),
                 *mode == MODE_RACE
                     ? _("Each player or team races on a copy. You start the rounds.")
                     : _("Everyone plays one game. You pause and restart it."));
}

static void new_room_page(RoomsScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Card card = menu_begin(ui, NEW_WIDTH, session_has_error(ctx->session) ? 560 : 490);
    mode_row(ui, &card, &screen->mode);
    bool entered = menu_field(
        ui, &card, _("Name"), &screen->name,
        (TextFieldDef){"room name", _("What others will see"), MAX_NAME, .secret = false});
    scene_row(screen, ctx, &card);
    entered |= menu_field(ui, &card, _("Password"), &screen->password,
                          (TextFieldDef){"room password", _("Leave empty to let anyone in"),
                                         MAX_TYPED, .secret = true});
    Rect row = rect_cut_top(&card.rest, 28, GAP * 1.5);
    checkbox(ui, rect_cut_left(&row, 200, GAP), "practice", _("Practice, with no clock"),
             &screen->practice);
    checkbox(ui, row, "only watch", _("I teach or watch: no seat"), &screen->spectate);
    finish_form(screen, ctx, &card, (Button){.id = "create", _("Make the room")}, entered);
    const RoomList *list = &ctx->session->client.room_list;
    if (!scene_picker_show(ctx->picker, &screen->typed)) return;
    if (listed_scene_index(list, screen->typed.name) < list->scenes.count) {
        text_copy(screen->scene, sizeof screen->scene, screen->typed.name);
        screen->typed.name[0] = 0;
    }
    ui_focus(ui, "create");
}

static void password_page(RoomsScreen *screen, ScreenContext *ctx) {
    Card card = menu_begin(ctx->ui, FORM_WIDTH, session_has_error(ctx->session) ? 340 : 270);
    menu_heading(ctx->ui, &card, screen->name.text, _("This room has a password."));
    bool entered = menu_field(ctx->ui, &card, _("Password"), &screen->password,
                              (TextFieldDef){"room password", "", MAX_TYPED, .secret = true});
    finish_form(screen, ctx, &card, (Button){.id = "enter", _("Go in")}, entered);
}

/* This always asks, because the room list does not count people who have yet to choose a room. */
static void stop_hosting_page(RoomsScreen *screen, ScreenContext *ctx) {
    Card card = menu_begin(ctx->ui, FORM_WIDTH, 200);
    menu_heading(
        ctx->ui, &card, _("Stop hosting?"),
        _("Anyone who is connected will be cut off. The rooms come back when you host again. "
          "Kept rooms and race results stay for 400 days."));
    MenuChoice choice =
        menu_buttons(ctx->ui, &card, (Button){.id = "stop hosting", _("Stop hosting")}, _("Back"));
    card_end(ctx->ui, &card);
    if (choice != MENU_NEITHER) open_page(screen, ctx->ui, ROOMS_LIST);
    if (choice == MENU_FORWARD) session_stop(ctx->session);
}

bool rooms_screen_is_home(const RoomsScreen *screen) {
    return platform_is_browser() && screen->page == ROOMS_LIST;
}

void rooms_screen_show(RoomsScreen *screen, ScreenContext *ctx) {
    typedef void ShowPage(RoomsScreen *, ScreenContext *);
    static ShowPage *const pages[] = {[ROOMS_LIST] = list_page,
                                      [ROOMS_NEW] = new_room_page,
                                      [ROOMS_PASSWORD] = password_page,
                                      [ROOMS_STOP] = stop_hosting_page};
    (rooms_screen_is_home(screen) ? home_page : pages[screen->page])(screen, ctx);
}

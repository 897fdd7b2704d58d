#include "client/window/screens/rooms.h"

#include "client/core/client_scenes.h"
#include "client/window/dialogs/scene_grid.h"
#include "client/window/screens/home/home.h"
#include "client/window/screens/shared/class_rows.h"
#include "client/window/session/class_session.h"
#include "common/base/utf8.h"

#include <string.h>

void rooms_screen_on_session_start(RoomsScreen *screen, const ClientSession *session) {
    field_set(&screen->name, session->first_join.room);
    screen->spectate = session->first_join.spectate;
}

static void open_page(RoomsScreen *screen, Ui *ui, RoomsPage page) {
    screen->page = page;
    field_set(&screen->password, "");
    ui_focus(ui, page == ROOMS_NEW              ? "room name"
                 : page == ROOMS_PASSWORD       ? "room password"
                 : rooms_screen_is_home(screen) ? HOME_PLAY_ID
                                                : NULL);
}

/* Returns true once for each room that the session has asked to close. */
static bool note_closing(RoomsScreen *screen, const ClientSession *session) {
    uint32_t known = screen->closing_token;
    screen->closing_token = session->client.leaderboards.queries[QUERY_CLOSING].token;
    return screen->closing_token != 0 && screen->closing_token != known;
}

static void note_typed_title(RoomsScreen *screen) {
    const SceneChoice *typed = &screen->typed;
    Scene *scene = typed->is_made ? client_open_scene_file(typed->name, &(Error){0}) : NULL;
    text_copy(screen->typed_title, sizeof screen->typed_title, scene ? scene->title : "");
    scene_release(scene);
}

void rooms_screen_enter(RoomsScreen *screen, ScreenContext *ctx) {
    /* The list, and not a browser's start screen, shows a host that their room has gone. */
    screen->is_past_home |= note_closing(screen, ctx->session);
    if (error_is(&ctx->session->error, REASON_ROOM_PASSWORD)) {
        field_set(&screen->name, ctx->session->wanted_room);
        screen->spectate = ctx->session->wants_to_watch;
        open_page(screen, ctx->ui, ROOMS_PASSWORD);
        return;
    }
    if (error_is(&ctx->session->error, REASON_ROOM_LOCKED))
        open_page(screen, ctx->ui, ROOMS_LOCKED);
    else if (error_is(&ctx->session->error, REASON_ROOM_EXISTS))
        ui_focus(ctx->ui, "room name");
    else if (!session_has_error(ctx->session) || screen->page == ROOMS_PASSWORD ||
             screen->page == ROOMS_LOCKED || error_is(&ctx->session->error, REASON_KICKED) ||
             error_is(&ctx->session->error, REASON_ROOM_CLOSED))
        open_page(screen, ctx->ui, ROOMS_LIST);
    if (ctx->made.use == MADE_FOR_ROOM && !platform_is_browser())
        rooms_screen_open_new_room(screen, ctx);
}

static void join_room(RoomsScreen *screen, ScreenContext *ctx) {
    bool creates = screen->page == ROOMS_NEW;
    JoinDef def = {
        .room = screen->name.text[0] ? screen->name.text : player_name(ctx),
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

static void append_room_details(const ListedRoom *room, Buffer *out) {
    if (room->mode == MODE_RACE) buffer_printf(out, "%s · ", _("Race"));
    buffer_printf(out, _("%u playing"), room->players);
    if (room->spectators > 0) buffer_printf(out, _(", %u watching"), room->spectators);
}

static void room_row(RoomsScreen *screen, ScreenContext *ctx, Card *card, const ListedRoom *room) {
    Ui *ui = ctx->ui;
    const char *spoken = room->has_password ? FORMAT(_("Play in %s, with its password"), room->name)
                                            : FORMAT(_("Play in %s"), room->name);
    Button play = {FORMAT("play %s", room->name),
                   _("Play"),
                   .primary = ctx->session->client.room_list.rooms.count == 1,
                   .dimmed = room->players >= room->seats,
                   .spoken = spoken,
                   .icon = room->has_password ? ICON_LOCK : ICON_NONE};
    Button watch = {FORMAT("watch %s", room->name), _("Watch"),
                    .spoken = FORMAT(_("Watch %s"), room->name), .icon = ICON_EYE,
                    .look = LOOK_BARE_ICON};
    Button close = {FORMAT("close %s", room->name), _("Close the room"),
                    .spoken = FORMAT(_("Close %s"), room->name), .icon = ICON_CLOSE,
                    .look = LOOK_BARE_ICON};
    bool is_host = ctx->session->client.server_info.is_host;
    Buffer details = {0};
    append_room_details(room, &details);
    double play_width = button_width(ui, play);
    Rect box = menu_row(
        ui, card, (RowText){room->name, translate_scene_text(room->title), buffer_text(&details)},
        play_width + (is_host ? 2 : 1) * CONTROL_HEIGHT);
    buffer_free(&details);
    bool plays = button(ui, rect_cut_right(&box, play_width, 0), play);
    bool watches = button(ui, rect_cut_right(&box, CONTROL_HEIGHT, 0), watch);
    if (is_host && button(ui, box, close)) {
        field_set(&screen->name, room->name);
        session_set_error(ctx->session, NULL);
        open_page(screen, ui, ROOMS_CLOSE);
    }
    if ((!plays && !watches) || (platform_is_browser() && !check_player_name(ctx))) return;
    field_set(&screen->name, room->name);
    screen->spectate = watches;
    open_page(screen, ui, room->has_password ? ROOMS_PASSWORD : ROOMS_LIST);
    session_set_error(ctx->session, NULL);
    if (!room->has_password) join_room(screen, ctx);
}

void rooms_screen_open_new_room(RoomsScreen *screen, ScreenContext *ctx) {
    if (ctx->made.use == MADE_FOR_ROOM) {
        screen->typed = ctx->made.choice;
        note_typed_title(screen);
        ctx->made = (MadePuzzle){0};
    }
    if (screen->page == ROOMS_NEW) return;
    field_set(&screen->name, ctx->session->client.room_list.rooms.count == 0 ? DEFAULT_ROOM : "");
    screen->spectate = ctx->session->first_join.spectate;
    screen->mode = ctx->session->first_join.mode;
    open_page(screen, ctx->ui, ROOMS_NEW);
}

static void room_rows(RoomsScreen *screen, ScreenContext *ctx, Card *card) {
    const Client *client = &ctx->session->client;
    size_t count = client->room_list.rooms.count;
    for (size_t i = 0; i < count && !menu_skip_rows(ctx->ui, card, i, count); i++)
        room_row(screen, ctx, card, &client->room_list.rooms.items[i]);
    if (count == 0)
        menu_empty_row(ctx->ui, card,
                       client->server_info.host_makes_rooms
                           ? _("The host has not made a room yet.")
                           : _("Nobody is playing yet. Make the first room."));
}

/* It is dimmed if only the host makes rooms, and the server then explains its refusal. */
static Button new_room_button(const Client *client) {
    return (Button){"new room",
                    _("New room"),
                    .primary = client->room_list.rooms.count == 0,
                    .dimmed = client->server_info.host_makes_rooms,
                    .key = BIND_NEW_ROOM,
                    .icon = ICON_PLUS};
}

static void begin_new_room(RoomsScreen *screen, ScreenContext *ctx) {
    screen->is_past_home = true;
    if (platform_is_browser() && !check_player_name(ctx)) return;
    session_set_error(ctx->session, NULL);
    rooms_screen_open_new_room(screen, ctx);
}

/* A browser has no other server to go to, so it is connected while it shows the start screen. */
static void home_page(RoomsScreen *screen, ScreenContext *ctx) {
    HomeChoice choice = home_show(ctx, &ctx->session->client.leaderboards.bests);
    bool has_name = ctx->overlays->dialog.name.text[0];
    if (!ctx->ui->has_dialog && ui_command(ctx->ui, BIND_NEW_ROOM)) begin_new_room(screen, ctx);
    if (choice.action == HOME_JOIN) {
        screen->is_past_home = true;
        session_set_error(ctx->session, NULL);
        ui_focus(ctx->ui, has_name || ctx->ui->device == DEVICE_TOUCH ? NULL : "name");
    }
    if (choice.action == HOME_HOST) begin_new_room(screen, ctx);
    if (choice.action == HOME_TEACH) session_open_lobby(ctx->session, LOBBY_TEACH);
    if (choice.action != HOME_PLAY) return;
    /* The list of rooms has the field in which a bad name can be mended. */
    screen->is_past_home = has_name && !check_player_name(ctx);
    JoinDef alone = {true, choice.resumes, .scene = choice.scene.name,
                     .scene_is_listed = !choice.scene.is_file};
    if (!screen->is_past_home) session_join_room_as(ctx->session, player_name(ctx), &alone);
}

static void place_rows(ScreenContext *ctx, Card *card) {
    ClientSession *session = ctx->session;
    const Client *client = &session->client;
    bool is_host = session->kind == SESSION_HOSTING;
    if (is_host) local_addresses_refresh(&session->server.lan_addresses);
    if (client->phase == CLIENT_RECONNECTING)
        menu_notice(ctx->ui, card, FORMAT(_("%s Reconnecting…"), error_text(&client->error).text),
                    COLOUR_BAD);
    if (session->notice[0]) menu_notice(ctx->ui, card, session->notice, COLOUR_ACCENT);
    if (platform_is_browser()) {
        if (menu_name_field(ctx, card)) ui_focus(ctx->ui, NULL);
        return;
    }
    card_text(ctx->ui, card,
              is_host
                  ? FORMAT(_("You are hosting at %s"), session->server.lan_addresses.items[0].text)
                  : FORMAT(_("On %s"), client->connection.def.address.text),
              dim_style(TEXT_BODY, MAX_LINES));
    card_row(card, 0);
}

/* A host has no arrow to go back by, so that Escape does not stop the server. */
static void list_page(RoomsScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    bool is_host = ctx->session->kind == SESSION_HOSTING;
    Menu menu = menu_begin(
        ctx, (MenuDef){_("Rooms"), .back = is_host ? NULL : _("Back"), .width = LIST_WIDTH});
    place_rows(ctx, &menu.card);
    class_entry_rows(ctx, &menu.card, &screen->class_code);
    room_rows(screen, ctx, &menu.card);
    bool stops = is_host && button(ui, card_row(&menu.card, CONTROL_HEIGHT),
                                   (Button){"back", _("Stop hosting"), .look = LOOK_QUIET});
    MenuChoice choice = menu_end(ctx, &menu, new_room_button(&ctx->session->client));
    if (stops || choice == MENU_BACK) session_set_error(ctx->session, NULL);
    if (stops) open_page(screen, ui, ROOMS_STOP);
    if (choice == MENU_FORWARD) begin_new_room(screen, ctx);
    if (choice != MENU_BACK) return;
    screen->is_past_home = false;
    open_page(screen, ui, ROOMS_LIST);
    if (!platform_is_browser()) session_stop(ctx->session);
}

static void scene_row(RoomsScreen *screen, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const RoomList *list = &ctx->session->client.room_list;
    size_t count = list->scenes.count;
    char *typed = screen->typed.name;
    if (count == 0) return;
    Rect row = menu_field_box(ui, card, _("Puzzle"));
    Button previous = {"previous scene", _("Previous puzzle"), .icon = ICON_BACK,
                       .look = LOOK_BARE_ICON},
           next = {"next scene", _("Next puzzle"), .icon = ICON_FORWARD, .look = LOOK_BARE_ICON};
    int step = button(ui, rect_cut_left(&row, CONTROL_HEIGHT, 0), previous) ? -1 : 0;
    if (button(ui, rect_cut_right(&row, CONTROL_HEIGHT, 0), next)) step = 1;
    if (step) typed[0] = 0;
    const char *id =
        step ? scene_picker_beside(ctx->picker, screen->scene, step, screen->mode) : screen->scene;
    const ListedScene *scene = &list->scenes.items[room_list_scene_index(list, id) % count];
    text_copy(screen->scene, sizeof screen->scene, scene->id);
    const char *slash = strrchr(typed, '/');
    const char *name = slash && screen->typed_title[0] ? translate_scene_text(screen->typed_title)
                       : slash                         ? slash + 1
                       : typed[0]                      ? typed
                                                       : translate_scene_text(scene->title);
    if (button(ui, row, (Button){"scenes", name, .spoken = FORMAT(_("Puzzle: %s"), name)}))
        scene_picker_open(ctx->picker, typed[0] ? "" : scene->id);
}

static void finish_form(RoomsScreen *screen, ScreenContext *ctx, Menu *menu, Button forward,
                        bool entered) {
    forward.primary = true;
    MenuChoice choice = menu_end(ctx, menu, forward);
    if (entered || choice == MENU_FORWARD) join_room(screen, ctx);
    if (choice != MENU_BACK) return;
    session_set_error(ctx->session, NULL);
    open_page(screen, ctx->ui, ROOMS_LIST);
}

static void mode_rows(Ui *ui, Card *card, RoomMode *mode) {
    Rect row = rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP / 2.0);
    if (button(ui, rect_cut_left(&row, (row.width - GAP) / 2, GAP),
               (Button){"coop", _("Together"), .is_chosen = *mode == MODE_COOP,
                        .icon = *mode == MODE_COOP ? ICON_CHECK : ICON_PEOPLE}))
        *mode = MODE_COOP;
    if (button(ui, row,
               (Button){"race", _("Race"), .is_chosen = *mode == MODE_RACE,
                        .icon = *mode == MODE_RACE ? ICON_CHECK : ICON_FLAG}))
        *mode = MODE_RACE;
    card_text(ui, card,
              *mode == MODE_RACE ? _("Everyone races to solve the same puzzle.")
                                 : _("Everyone plays one game."),
              dim_style(TEXT_SMALL, 2));
    card_row(card, 0);
}

static void new_room_page(RoomsScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Menu menu = menu_begin(ctx, (MenuDef){_("New room"), .back = _("Back")});
    Card *card = &menu.card;
    bool entered =
        menu_field(ui, card, _("The room's name"), &screen->name,
                   (TextFieldDef){"room name", player_name(ctx), MAX_NAME, .secret = false});
    mode_rows(ui, card, &screen->mode);
    scene_row(screen, ctx, card);
    entered |= menu_field(ui, card, _("Password"), &screen->password,
                          (TextFieldDef){"room password", _("Leave empty to let anyone in"),
                                         MAX_TYPED, .secret = true});
    card->rest.y -= GAP;
    checkbox(ui, rect_cut_top(&card->rest, CONTROL_HEIGHT, 0), "practice",
             _("Practice, with no clock"), &screen->practice);
    checkbox(ui, rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP / 2.0), "only watch",
             _("I will only teach or watch"), &screen->spectate);
    finish_form(screen, ctx, &menu, (Button){.id = "create", _("Make the room")}, entered);
    const RoomList *list = &ctx->session->client.room_list;
    if (!scene_picker_show(ctx->picker, &screen->typed)) return;
    note_typed_title(screen);
    if (room_list_scene_index(list, screen->typed.name) < list->scenes.count) {
        text_copy(screen->scene, sizeof screen->scene, screen->typed.name);
        screen->typed.name[0] = 0;
    }
    ui_focus(ui, "create");
}

static void password_page(RoomsScreen *screen, ScreenContext *ctx) {
    Menu menu = menu_begin(
        ctx, (MenuDef){screen->name.text, _("This room has a password."), .back = _("Back")});
    bool entered = menu_field(ctx->ui, &menu.card, _("Password"), &screen->password,
                              (TextFieldDef){"room password", "", MAX_TYPED, .secret = true});
    finish_form(screen, ctx, &menu, (Button){.id = "enter", _("Go in")}, entered);
}

/* The session keeps trying the room for as long as its error says that the room is locked. */
static void locked_page(RoomsScreen *screen, ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    KnockOutcome outcome = session->room_wait.outcome;
    Menu menu = menu_begin(ctx, (MenuDef){session->wanted_room, _("This room is locked."),
                                          .back = _("Back"), .hides_error = true});
    menu_notice(ctx->ui, &menu.card,
                outcome == KNOCK_TOLD
                    ? _("Its owner knows that you are here. You will go in when they let you.")
                : outcome == KNOCK_KEPT
                    ? _("Its owner is away, and will see that you are here when they come back.")
                    : _("You will go in if its owner unlocks it."),
                COLOUR_ACCENT);
    if (menu_end(ctx, &menu, (Button){.id = "stop waiting", _("Stop waiting")}) != MENU_NEITHER)
        session_set_error(session, NULL);
    if (!error_is(&session->error, REASON_ROOM_LOCKED)) rooms_screen_enter(screen, ctx);
}

static void close_room_page(RoomsScreen *screen, ScreenContext *ctx) {
    Menu menu = menu_begin(ctx, (MenuDef){FORMAT(_("Close “%s”?"), screen->name.text),
                                          close_room_warning(), .back = _("Back")});
    MenuChoice choice =
        menu_end(ctx, &menu, (Button){"confirm", _("Close the room"), .primary = true});
    if (choice == MENU_FORWARD) session_close_room(ctx->session, screen->name.text);
    note_closing(screen, ctx->session);
    if (choice != MENU_NEITHER) open_page(screen, ctx->ui, ROOMS_LIST);
}

/* This always asks, because the room list does not count people who have yet to choose a room. */
static void stop_hosting_page(RoomsScreen *screen, ScreenContext *ctx) {
    Menu menu =
        menu_begin(ctx, (MenuDef){_("Stop hosting?"), stop_hosting_warning(), .back = _("Back")});
    MenuChoice choice =
        menu_end(ctx, &menu, (Button){"stop hosting", _("Stop hosting"), .primary = true});
    if (choice != MENU_NEITHER) open_page(screen, ctx->ui, ROOMS_LIST);
    if (choice == MENU_FORWARD) session_stop(ctx->session);
}

bool rooms_screen_is_home(const RoomsScreen *screen) {
    return platform_is_browser() && screen->page == ROOMS_LIST && !screen->is_past_home;
}

void rooms_screen_show(RoomsScreen *screen, ScreenContext *ctx) {
    typedef void ShowPage(RoomsScreen *, ScreenContext *);
    static ShowPage *const pages[] = {
        [ROOMS_LIST] = list_page,         [ROOMS_NEW] = new_room_page,
        [ROOMS_PASSWORD] = password_page, [ROOMS_LOCKED] = locked_page,
        [ROOMS_CLOSE] = close_room_page,  [ROOMS_STOP] = stop_hosting_page};
    (rooms_screen_is_home(screen) ? home_page : pages[screen->page])(screen, ctx);
}

#include "client/web/navigation.h"

#include "client/web/platform/linkage.h"
#include "client/web/platform/socket.h"
#include "client/window/screens/shared/menu.h"
#include "client/window/session/class_session.h"
#include "common/base/utf8.h"

#include <stdlib.h>
#include <string.h>

/* A path is what follows the site's root in the page's address, such as "r/main?spectate". */
WEB_IMPORT(navigation, root) void page_root(Buffer *url);
WEB_IMPORT(navigation, path) void page_path(Buffer *path);
WEB_IMPORT(navigation, fragment) void page_fragment(Buffer *fragment);
WEB_IMPORT(navigation, push) void page_push(const char *path);
WEB_IMPORT(navigation, replace) void page_replace(const char *path);
/* Goes back if the previous entry has this path, and otherwise replaces the current one. */
WEB_IMPORT(navigation, return_to) void page_return_to(const char *path);
WEB_IMPORT(navigation, set_title) void page_set_title(const char *title);
WEB_IMPORT(navigation, recall) void tab_recall(const char *name, Buffer *value);
WEB_IMPORT(navigation, remember) void tab_remember(const char *name, const char *value);

/* A page goes on reconnecting for a day, since a phone may be locked for that long. */
enum { PATIENCE_MS = 24 * 3600 * 1000 };

static const char ROOMS[] = "#rooms", NEW_ROOM[] = "#new-room", MAKER[] = "#maker";
/* The first is a class or the list of classes, and the second is followed by an assignment's id. */
static const char CLASS[] = "#class", ASSIGNMENT[] = "#assignment-", BOARD[] = "#board";

static struct {
    ServerUrl url; /* Its link is the place that the window is at, or is on its way to. */
    Error link_error;
    bool has_arrived;
    bool wants_rooms; /* The address names the list of rooms, which has yet to be shown. */
    bool wants_maker; /* the same, for the maker */
    Buffer path;      /* of the last place that the window was at */
    Buffer name, password;
    unsigned key_number; /* that this tab had at this place before it was reloaded, or 0 */

    bool wants_class;    /* The address names a class, or a place in one. */
    uint32_t assignment; /* that the address names, or 0 */
    Buffer code;         /* of the class that this tab is in, or is on its way to */
    Buffer pupil;        /* as whom this tab was in that class before it was reloaded */
} page;

static void read_class_fragment(const char *fragment) {
    page.assignment = 0;
    if (strncmp(fragment, ASSIGNMENT, strlen(ASSIGNMENT)) == 0)
        parse_uint(fragment + strlen(ASSIGNMENT), 1, UINT32_MAX, &page.assignment);
    page.wants_class = page.assignment || strcmp(fragment, CLASS) == 0 ||
                       strcmp(fragment, BOARD) == 0 ||
                       (strcmp(fragment, "#replay") == 0 && page.code.size > 0);
}

/* The tab's storage outlasts a reload, but a new visit does not see it. */
static void keep_class(const char *code, const char *pupil) {
    buffer_clear(&page.code);
    buffer_append_text(&page.code, code);
    buffer_clear(&page.pupil);
    buffer_append_text(&page.pupil, pupil);
    tab_remember("code", code);
    tab_remember("pupil", pupil);
}

void navigation_set_code(const char *code) {
    keep_class(code, "");
    page.wants_class = code[0] != 0;
    page.assignment = 0;
    if (!page.wants_class) return;
    page.url.link = (LinkTarget){0};
    page_replace(CLASS);
}

static void read_address(void) {
    Buffer root = {0}, path = {0};
    page_root(&root);
    page_path(&path);
    page.link_error = (Error){0};
    url_parse_page(buffer_text(&root), buffer_text(&path), &page.url, &page.link_error);
    page.has_arrived = false;
    buffer_clear(&path);
    page_fragment(&path);
    page.wants_rooms =
        strcmp(buffer_text(&path), ROOMS) == 0 || strcmp(buffer_text(&path), NEW_ROOM) == 0;
    page.wants_maker = strcmp(buffer_text(&path), MAKER) == 0;
    read_class_fragment(buffer_text(&path));
    buffer_free(&root);
    buffer_free(&path);
}

static void write_path(const LinkTarget *place, Buffer *path) {
    if (place->replay[0]) {
        buffer_append_text(path, "replay/");
        link_escape(place->replay, path);
    } else if (place->scene[0]) {
        buffer_append_text(path, "s/");
        link_escape(place->scene, path);
    } else if (place->room[0]) {
        link_append_room(place->room, path);
        if (place->spectate) buffer_append_text(path, "?spectate");
    }
}

/* A link's code leaves the address at once, even if the server then cannot be reached. */
static void take_code_from_link(void) {
    LinkTarget link = page.url.link;
    if (link.code[0]) navigation_set_code(link.code);
    if (!page.wants_class) keep_class("", "");
    text_copy(page.url.link.name, sizeof page.url.link.name, link.name);
}

const char *navigation_init(void) {
    tab_recall("code", &page.code);
    tab_recall("pupil", &page.pupil);
    read_address();
    take_code_from_link();
    Buffer path = {0}, key = {0};
    write_path(&page.url.link, &path);
    tab_recall("path", &page.path);
    tab_recall("name", &page.name);
    tab_recall("password", &page.password);
    const char *linked = page.url.link.name;
    bool is_same_player = !linked[0] || strcmp(linked, buffer_text(&page.name)) == 0;
    if (is_same_player && bytes_equal(buffer_bytes(&path), buffer_bytes(&page.path)))
        tab_recall("key", &key);
    page.key_number = (unsigned)strtoul(buffer_text(&key), NULL, 10);
    if (!is_same_player) {
        buffer_clear(&page.name);
        buffer_append_text(&page.name, linked);
    }
    buffer_free(&path);
    buffer_free(&key);
    return page.name.size > 0 ? buffer_text(&page.name) : NULL;
}

/* From the address to the window. */

bool navigation_needs_name(void) {
    return page.url.link.room[0];
}

static void go_to_class(ClientSession *session) {
    const Client *client = &session->client;
    if (!client_is_in_class(client)) {
        session_leave_room(session);
        session_open_lobby(session, LOBBY_CLASSES);
    } else if (!page.assignment) {
        session_leave_room(session);
    } else if (client->class_game.pupil || client->class_game.assignment != page.assignment) {
        session_join_room(session, &(JoinDef){.assignment = page.assignment});
    }
}

static void go_to_link(ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    if (page.wants_class) {
        go_to_class(session);
        return;
    }
    JoinDef join = play_options_join_def(&(PlayOptions){0}, &page.url);
    /* The game may be of an uploaded file, which its address cannot name. */
    join.rejoin = page.key_number != 0;
    if (join.room || join.alone) session_join_room_as(session, player_name(ctx), &join);
    if (page.url.link.replay[0]) session_request_replay(session, page.url.link.replay);
}

void navigation_connect(ScreenContext *ctx, const Profile *profile, const char *password) {
    if (password) {
        buffer_clear(&page.password);
        buffer_append_text(&page.password, password);
        tab_remember("password", password);
    }
    /* The server's key is not pinned: whoever could pose as the server could change this code. */
    session_connect(ctx->session,
                    (ClientDef){{page.url, .profile = profile, .timeout_ms = PATIENCE_MS,
                                 .connect_to_node = websocket_connect_to_node},
                                player_name(ctx),
                                buffer_text(&page.password),
                                .code = page.code.size > 0 ? buffer_text(&page.code) : NULL,
                                .identity = {.preferred_key = page.key_number}});
    session_name_visitor(ctx->session, page.url.link.name, buffer_text(&page.pupil));
    if (ctx->session->kind != SESSION_NONE) go_to_link(ctx);
}

static LinkTarget place_of_room(const Client *client) {
    const ClientRoom *room = &client->room;
    LinkTarget place = {0};
    if (!client->in_room || room->is_class_game) return place;
    if (room->is_alone)
        text_copy(place.scene, sizeof place.scene, room->scene->id);
    else
        text_copy(place.room, sizeof place.room, room->name);
    place.spectate = !room->is_alone && client_room_you(room)->part == PART_SPECTATOR;
    return place;
}

void navigation_follow_address(App *app) {
    ScreenContext *ctx = app_context(app);
    ClientSession *session = ctx->session;
    read_address();
    page.key_number = 0;
    app_close_overlays(app);
    RoomsScreen *rooms = app_rooms_screen(app);
    rooms->page = ROOMS_LIST;
    rooms->is_past_home = page.wants_rooms;
    ctx->shows_maker = page.wants_maker;
    ctx->made = (MadePuzzle){0};
    session_set_error(session, NULL);
    if (!page.wants_class) keep_class("", "");
    if (session->kind == SESSION_NONE) return; /* The start screen connects again. */
    if (page.wants_class) {
        go_to_class(session);
        return;
    }
    client_leave_class(&session->client);
    session_open_lobby(session, LOBBY_ROOMS);
    const LinkTarget *link = &page.url.link;
    LinkTarget here = place_of_room(&session->client);
    if (session->client.in_room && strcmp(link->room, here.room) == 0 &&
        strcmp(link->scene, here.scene) == 0)
        return;
    if (here.room[0] && !link->replay[0] && app_ask_to_leave(app)) {
        /* The room's address comes back as a new entry, so that this one stays in the history. */
        page.has_arrived = true;
        buffer_clear(&page.path);
        return;
    }
    if (!link->replay[0]) session_leave_room(session);
    go_to_link(ctx);
}

/* From the window to the address. */

static void update_title(const ScreenContext *ctx, const ReplayPlayer *replay) {
    const ClientRoom *room = ctx->room;
    if (replay)
        page_set_title(
            FORMAT(_("%s (replay) · Ferry"), translate_scene_text(replay->replay.scene->title)));
    else if (ctx->session->client.in_room)
        page_set_title(FORMAT(
            "%s · Ferry", room->is_alone ? translate_scene_text(room->scene->title) : room->name));
    else
        page_set_title("Ferry");
}

static bool is_beside_home(const char *path) {
    return strcmp(path, ROOMS) == 0 || strcmp(path, CLASS) == 0 || strcmp(path, MAKER) == 0;
}

/* These lie over another place, to which closing them returns. */
static bool is_overlay(const char *path) {
    return (strchr(path, '#') && !is_beside_home(path)) ||
           strncmp(path, "replay/", strlen("replay/")) == 0;
}

/* Changing the scene of a game played alone, or beginning to watch, is not a new place. */
static bool is_same_place(const char *path, const char *other) {
    if (is_overlay(path) || is_overlay(other)) return false;
    if (strncmp(path, "s/", 2) == 0) return strncmp(other, "s/", 2) == 0;
    size_t size = strcspn(path, "?");
    return size == strcspn(other, "?") && strncmp(path, other, size) == 0;
}

static void update_history(const char *path) {
    const char *before = buffer_text(&page.path);
    if (!page.has_arrived || is_same_place(path, before))
        page_replace(path);
    else if (is_overlay(before) || (is_beside_home(before) && !path[0]) ||
             (before[0] && strcmp(path, MAKER) == 0))
        page_return_to(path);
    else
        page_push(path);
}

/* A link that has failed stays in the address bar, so that a reload tries it again. */
static bool is_on_the_way(const ClientSession *session, const ReplayPlayer *replay) {
    return session->kind == SESSION_NONE || session_is_connecting(session) ||
           session->replay_id[0] ||
           (!page.has_arrived && !page.wants_class && !session->client.in_room && !replay &&
            session_has_error(session));
}

static void follow_class(const ClientSession *session) {
    const ClientClass *state = &session->client.class_state;
    const ClassStatus *status = &state->status;
    if (session_has_lost_code(session) ||
        (session->kind != SESSION_NONE && !client_is_in_class(&session->client)))
        keep_class("", "");
    else if (state->has_status && status->role != CLASS_VISITOR)
        keep_class(status->your_code.text, status->your_name);
    else if (state->has_status && !client_class_is_asking(&session->client, MSG_ENROL))
        keep_class(status->your_code.text, "");
}

/* These places have no link, but Back should still leave them. */
static void write_fragment(App *app, Buffer *path) {
    const ScreenContext *ctx = app_context(app);
    const ClientSession *session = ctx->session;
    const Client *client = &session->client;
    const ReplayPlayer *replay = app_replay(app);
    const RoomsScreen *rooms = app_rooms_screen(app);
    if (replay)
        buffer_append_text(path, replay->id[0] ? "" : "#replay");
    else if (client->class_game.pupil)
        buffer_append_text(path, BOARD);
    else if (client->class_game.assignment)
        buffer_printf(path, "%s%u", ASSIGNMENT, client->class_game.assignment);
    else if (!client->in_room && session->classes.lobby != LOBBY_ROOMS)
        buffer_append_text(path, CLASS);
    else if (!client->in_room && (rooms->page == ROOMS_NEW || rooms->is_past_home))
        buffer_append_text(path, rooms->page == ROOMS_NEW ? NEW_ROOM : ROOMS);
    else if (!client->in_room && (ctx->shows_maker || ctx->made.use))
        buffer_append_text(path, MAKER);
}

void navigation_update(App *app) {
    ScreenContext *ctx = app_context(app);
    ClientSession *session = ctx->session;
    const ReplayPlayer *replay = app_replay(app);
    RoomsScreen *rooms = app_rooms_screen(app);
    rooms->is_past_home |= page.wants_rooms;
    ctx->shows_maker |= page.wants_maker;
    page.wants_rooms = page.wants_maker = false;
    update_title(ctx, replay);
    follow_class(session);
    if (page.link_error.reason[0] && session->has_room_list) {
        session_set_error(session, &page.link_error);
        page.link_error = (Error){0};
    }
    if (is_on_the_way(session, replay)) return;
    LinkTarget place = replay && replay->id[0] ? (LinkTarget){0} : place_of_room(&session->client);
    if (replay) text_copy(place.replay, sizeof place.replay, replay->id);
    Buffer path = {0};
    write_path(&place, &path);
    write_fragment(app, &path);
    read_class_fragment(buffer_text(&path));
    if (!page.has_arrived || !bytes_equal(buffer_bytes(&path), buffer_bytes(&page.path)))
        update_history(buffer_text(&path));
    buffer_free(&page.path);
    page.path = path;
    page.url.link = place;
    page.has_arrived = true;
    bool has_seat = session->client.in_room && !session->client.room.is_class_game;
    page.key_number = has_seat ? identity_key_number(&session->client.identity) : 0;
    tab_remember("path", buffer_text(&path));
    tab_remember("name", ctx->overlays->dialog.name.text);
    tab_remember("key", FORMAT("%u", page.key_number));
}

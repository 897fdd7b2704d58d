#include "client/window/session/session.h"

#include "client/core/scene_aliases.h"
#include "client/core/state/results_export.h"
#include "client/core/text/events.h"
#include "client/window/platform/files.h"
#include "client/window/platform/platform.h"
#include "client/window/session/class_session.h"
#include "client/window/ui/labels.h"
#include "common/base/utf8.h"
#include "common/catalog/scene_open.h"
#include "common/classes/nickname.h"
#include "common/kinds/crossing/generator/daily.h"

#include <string.h>
#include <time.h>

enum { LIST_EVERY_MS = 1000, STREAM_INTERVAL_MS = 40 };

/* An error that prevents play is also printed on stderr, for a window started by a script. */
static void fail(ClientSession *session, const Error *err) {
    session_set_error(session, err);
    if (!err->reason[0])
        error_set(&session->error, REASON_MALFORMED, "The server refused, and gave no reason.");
    cli_error("ferry", "%s (%s)", session->error.message, session->error.reason);
}

static FeedLine *add_to_feed(ClientSession *session, const char *speaker, const char *text) {
    FeedLine *line = &session->feed[session->feed_count++ % FEED_LINES];
    text_copy(line->text, sizeof line->text, speaker ? FORMAT("%s: %s", speaker, text) : text);
    line->is_chat = speaker != NULL;
    line->message_at = speaker ? strlen(speaker) + strlen(": ") : SIZE_MAX;
    line->is_routine = false;
    return line;
}

const FeedLine *session_feed_line(const ClientSession *session, size_t age) {
    if (age >= session->feed_count || age >= FEED_LINES) return NULL;
    return &session->feed[(session->feed_count - 1 - age) % FEED_LINES];
}

static void on_entered(ClientSession *session) {
    if (session->room_wait.is_retrying) session_set_error(session, NULL);
    session->is_joining = session->room_wait.is_retrying = false;
    session->dismissed_knocks.count = 0;
    /* A class's chat goes on from one game to the next. */
    if (session->client.room.is_class_game)
        session->classes.games_entered++;
    else
        session->feed_count = 0;
    session->last_export = (CsvExport){0};
    Buffer line = {0};
    describe_your_part(&session->client.room, &line);
    if (client_room_you(&session->client.room)->part != PART_PLAYER &&
        !session->client.room.is_class_game)
        add_to_feed(session, NULL, buffer_text(&line));
    buffer_free(&line);
}

/* A notice is also printed on stderr, because it may arrive as the window closes. */
static void on_notice(ClientSession *session, const Event *event) {
    Error notice = error_from_wire(event->name, event->text);
    bool is_hint = error_is(&notice, REASON_TEACHER_HINT);
    session->classes.is_notice_a_hint = is_hint;
    text_copy(session->notice, sizeof session->notice,
              is_hint ? notice.message : error_text(&notice).text);
    if (!is_hint) cli_error("ferry", "%s", notice.message);
}

static void fail_export(CsvExport *csv, const Error *err) {
    *csv = (CsvExport){0};
    text_copy(csv->outcome, sizeof csv->outcome, error_text(err).text);
}

static bool save_results(Bytes rows, Buffer *path, Error *err) {
    if (rows.size == 0)
        return error_set(err, REASON_NOT_STARTED,
                         N_("There are no results until a round has begun."));
    return files_new_user_path(USER_DOCUMENTS, "ferry-results", "csv", path, err) &&
           results_export_save(&(ResultsExport){0}, rows, buffer_text(path), &(Error){0}, err);
}

static void on_results(ClientSession *session, const Error *refused) {
    CsvExport *csv = &session->last_export;
    Buffer path = {0};
    Error err;
    if (!refused && save_results(buffer_bytes(&session->client.room.results), &path, &err)) {
        *csv = (CsvExport){.is_saved = true};
        text_copy(csv->outcome, sizeof csv->outcome, FORMAT(_("Saved as %s"), buffer_text(&path)));
    } else {
        fail_export(csv, refused ? refused : &err);
    }
    add_to_feed(session, NULL, csv->outcome);
    buffer_free(&path);
}

static void request_bests(ClientSession *session) {
    Error ignored;
    if (client_is_in_class(&session->client)) return;
    client_ask(&session->client, &(Message){.type = MSG_ASK_BESTS}, &ignored);
}

static void on_online(ClientSession *session, const Event *event) {
    session->has_logged_in = true;
    /* The server names a room if it still holds this player's seat there, as after a crash. In a
     * browser, the page's address says where to go. */
    if (event->name[0] && !session->is_joining && !platform_is_browser() &&
        session->classes.lobby == LOBBY_ROOMS && !client_is_in_class(&session->client))
        session_join_room(session, &(JoinDef){.room = event->name});
    request_bests(session);
}

static bool is_from_you(const Client *client, const Event *event) {
    return client->in_room && event->name &&
           strcmp(event->name, client_room_you(&client->room)->name) == 0;
}

static void on_chat(ClientSession *session, const Event *event) {
    Nickname translated = nickname_translate(event->name);
    const char *speaker = client_is_in_class(&session->client) ? translated.text : event->name;
    add_to_feed(session, speaker, event->text)->is_routine = is_from_you(&session->client, event);
}

static void on_news(ClientSession *session, const Event *event) {
    if (strcmp(event->topic, "ranking") == 0) {
        request_bests(session);
        add_to_feed(session, NULL, ranking_text(&session->client.room.ranking).text)->is_routine =
            true;
    } else if (!event->is_other_game) {
        /* The moves of a race's other games would drown out everything else in the feed. */
        add_to_feed(session, NULL, event->text)->is_routine =
            strcmp(event->topic, "did") == 0 && is_from_you(&session->client, event);
    }
    if (strcmp(event->topic, "notice") == 0) on_notice(session, event);
}

static void on_answer(ClientSession *session, const Event *event) {
    if (auto_land_take_answer(&session->auto_land, event)) return;
    session_set_error(session, event->error);
    if (event->number == session->stream.in_flight) session->stream.in_flight = 0;
    if (event->number == session->last_export.in_flight) on_results(session, event->error);
}

static void on_replay(ClientSession *session, const Error *refused) {
    Error err;
    replay_player_destroy(session->replay);
    Bytes file = buffer_bytes(&session->client.leaderboards.replay);
    session->replay = refused ? NULL : replay_player_create(file, &err);
    if (session->replay)
        text_copy(session->replay->id, sizeof session->replay->id, session->replay_id);
    else
        fail(session, refused ? refused : &err);
    session->replay_id[0] = 0;
}

static void on_not_joined(ClientSession *session, const Event *event) {
    bool was_retrying = session->room_wait.is_retrying;
    Error err = room_wait_on_refusal(&session->room_wait, event, platform_now_ms());
    bool is_expected =
        was_retrying
            ? error_is(&err, REASON_ROOM_LOCKED)
            : error_is(&err, REASON_ROOM_CLOSED) &&
                  client_leaderboards_is_pending(&session->client.leaderboards, QUERY_CLOSING);
    session->is_joining = false;
    if (!is_expected && !session->classes.is_signing_out) fail(session, &err);
}

static void on_room_closed(ClientSession *session, const Error *refused) {
    session->listed_ms = 0;
    if (refused)
        session_set_error(session, refused);
    else if (!session->client.in_room && !session->is_joining)
        text_copy(session->notice, sizeof session->notice, _("The room was closed."));
}

static void on_event(void *context, const Event *event) {
    ClientSession *session = context;
    EventType type = event->type;
    if (type == EVENT_ONLINE) on_online(session, event);
    if (type == EVENT_RECONNECTED) request_bests(session);
    if (type == EVENT_ROOM_LIST) session->has_room_list = true;
    if (type == EVENT_ENTERED && (session->is_joining || session->room_wait.is_retrying))
        on_entered(session);
    if (type == EVENT_CHAT) on_chat(session, event);
    if (type == EVENT_RACE) add_to_feed(session, NULL, event->text);
    if (type == EVENT_NEWS) on_news(session, event);
    if (type == EVENT_ANSWER) on_answer(session, event);
    if (type == EVENT_QUERY_REPLY && event->number == QUERY_REPLAY && session->replay_id[0])
        on_replay(session, event->error);
    if (type == EVENT_SCENE) {
        buffer_free(&session->stream.queued);
        session->auto_land.played_epoch = 0; /* another room may use the same epoch */
        session->notice[0] = 0;
    }
    if (type == EVENT_QUERY_REPLY && event->number == QUERY_CLOSING)
        on_room_closed(session, event->error);
    if (type == EVENT_NOT_JOINED) on_not_joined(session, event);
    if (type == EVENT_ENDED) {
        session->is_joining = false;
        if (!session->classes.is_signing_out) fail(session, event->error);
    }
    session_on_class_event(session, event);
}

static bool log_in(ClientSession *session, ClientDef def, Error *err) {
    def.listener = (EventListener){on_event, session};
    text_copy(session->name, sizeof session->name, def.name);
    text_copy(session->password, sizeof session->password, def.password);
    bool has_started = client_start(&session->client, &def, err);
    session->client.follows_teacher = true;
    return has_started;
}

static bool start_client(ClientSession *session, ClientDef def, const PlayOptions *options,
                         Error *err) {
    if (!log_in(session, def, err)) return false;
    const ServerUrl *url = &session->client.connection.def.address;
    session->first_join = play_options_join_def(options, url);
    if (session->first_join.room || session->first_join.alone)
        session_join_room(session, &session->first_join);
    if (url->link.replay[0]) session_request_replay(session, url->link.replay);
    /* The caller's string may not outlive this call. */
    session->first_join.scene = NULL;
    return true;
}

/* The name is checked now, so that no server is started in vain. */
static bool start_server(ClientSession *session, SessionKind kind, const PlayOptions *options,
                         const Profile *profile, Error *err) {
    PendingStart *pending = &session->pending;
    const char *name = options->name ? options->name : default_player_name();
    if (!name_parse(bytes_of_text(name), "Your name", &pending->name, err)) return false;
    pending->profile = profile;
    pending->options = *options;
    pending->options.name = pending->name.text;
    buffer_append(&pending->scene, bytes_of_text(options->join.scene));
    if (options->join.scene) pending->options.join.scene = buffer_text(&pending->scene);
    session->first_join = options->join;
    session->first_join.scene = NULL;
    session->server.only_host_makes_rooms = options->only_host_makes_rooms;
    local_server_begin_start(&session->server, profile,
                             kind == SESSION_HOSTING ? SERVE_FRIENDS : SERVE_PRIVATELY,
                             options->password);
    return true;
}

static void end_pending_start(ClientSession *session) {
    buffer_free(&session->pending.scene);
    session->pending = (PendingStart){0};
}

static void poll_pending_start(ClientSession *session) {
    PendingStart *pending = &session->pending;
    const LocalServer *server = &session->server;
    if (server->state == LOCAL_SERVER_STARTING) return;
    /* Only the records of a second solo folder are merged, so no game can wait there. */
    if (server->player_key != FIRST_KEY)
        pending->options.join.alone = pending->options.join.rejoin = false;
    Error err = server->error;
    if (server->state == LOCAL_SERVER_READY &&
        start_client(session, play_options_local_def(&pending->options, pending->profile, server),
                     &pending->options, &err)) {
        end_pending_start(session);
    } else {
        fail(session, &err);
        session_stop(session);
    }
}

static void reset(ClientSession *session) {
    session_stop(session);
    server_connection_close_now(&session->client.connection);
    local_server_begin_stop(&session->server);
    LocalServer server = session->server;
    *session = (ClientSession){.server = server, .difficulty = session->difficulty};
}

void session_connect(ClientSession *session, ClientDef def) {
    server_connection_close_now(&session->client.connection);
    reset(session);
    Error err;
    if (log_in(session, def, &err))
        session->kind = SESSION_GUEST;
    else
        fail(session, &err);
}

/* `code` may be NULL. */
static bool start_guest(ClientSession *session, const char *address, const char *code,
                        const PlayOptions *options, const Profile *profile, Error *err) {
    ClientDef def;
    if (!play_options_remote_def(options, profile, address, &def, err)) return false;
    if (code) def.code = code;
    return def.code ? log_in(session, def, err) : start_client(session, def, options, err);
}

void session_start(ClientSession *session, SessionKind kind, const char *address,
                   const PlayOptions *options, const Profile *profile) {
    reset(session);
    Error err;
    if (kind == SESSION_GUEST ? start_guest(session, address, NULL, options, profile, &err)
                              : start_server(session, kind, options, profile, &err))
        session->kind = kind;
    else
        fail(session, &err);
}

void session_start_in_class(ClientSession *session, const char *address, const char *code,
                            const PlayOptions *options, const Profile *profile) {
    reset(session);
    Error err;
    if (start_guest(session, address, code, options, profile, &err))
        session->kind = SESSION_GUEST;
    else
        fail(session, &err);
}

/* The server stops only after the connection has closed, so that it sees the player leave. */
static void poll_closing(ClientSession *session) {
    ServerConnection *connection = &session->client.connection;
    if (!server_connection_close_step(connection) &&
        platform_now_ms() - session->closing_since_ms < CLOSE_TIMEOUT_MS)
        return;
    server_connection_close_now(connection);
    if (session->stops_server) local_server_begin_stop(&session->server);
    session->stops_server = false;
}

void session_stop(ClientSession *session) {
    if (session->kind == SESSION_NONE) return;
    buffer_free(&session->stream.queued);
    end_pending_start(session);
    replay_player_destroy(session_take_replay(session));
    session->replay_id[0] = 0;
    client_begin_stop(&session->client);
    session_free_class_replies(session);
    session->closing_since_ms = platform_now_ms();
    session->stops_server = session->kind != SESSION_GUEST;
    poll_closing(session);
    session->kind = SESSION_NONE;
}

void session_free(ClientSession *session) {
    session_stop(session);
    server_connection_close(&session->client.connection);
    local_server_stop(&session->server);
}

/* Returns the command's number, or 0 after setting the error. */
static uint32_t send_command(ClientSession *session, const Message *action) {
    Error err;
    uint32_t number = 0;
    /* Only chat is queued while offline, since a click should not take effect a minute later. */
    if (session->client.phase != CLIENT_ONLINE && action->type != MSG_SAY)
        error_set(&err, REASON_NO_SERVER, N_("Wait until the connection is back."));
    else
        number = client_command(&session->client, action, &err);
    if (number) session->last_action = action->type;
    if (number) auto_land_note_command(&session->auto_land, &session->client, action);
    if (number)
        server_connection_flush(&session->client.connection);
    else
        session_set_error(session, &err);
    return number;
}

static void send_queued(ClientSession *session) {
    CommandStream *stream = &session->stream;
    Bytes frame = buffer_bytes(&stream->queued);
    Message action;
    if (frame.size > 0 && message_read(&frame, &action)) {
        stream->in_flight = send_command(session, &action);
        stream->sent_ms = platform_now_ms();
    }
    buffer_free(&stream->queued);
}

/* Without the interval, a fast connection would add a command to the game's log in every frame. */
static void poll_stream(ClientSession *session) {
    const CommandStream *stream = &session->stream;
    if (!stream->in_flight && platform_now_ms() - stream->sent_ms >= STREAM_INTERVAL_MS)
        send_queued(session);
}

bool session_is_solo(const ClientSession *session) {
    return session->kind == SESSION_PRIVATE ||
           (session->client.in_room && session->client.room.is_alone);
}

Date session_today(const ClientSession *session) {
    int64_t lead = session->kind == SESSION_NONE ? 0 : session->client.server_info.clock_lead_s;
    return date_at((uint64_t)(time(NULL) + lead));
}

bool session_is_connecting(const ClientSession *session) {
    const Client *client = &session->client;
    const ClientClass *state = &client->class_state;
    if (client_is_in_class(client) && !client->in_room)
        return session->is_joining || !state->has_status || session->classes.awaited_request ||
               (state->status.role >= CLASS_PUPIL && !state->has_overview);
    return !session->client.in_room &&
           (session->is_joining || session->replay_id[0] || !session->has_room_list);
}

static bool check_connect_timeout(ClientSession *session) {
    if (!session_is_connecting(session)) {
        session->connect_timeout = (Timeout){0};
        return false;
    }
    Error err;
    if (timeout_check(&session->connect_timeout, &session->client.connection, "let you in", &err))
        return false;
    fail(session, &err);
    return true;
}

/* The repeated join never makes a room, in case the locked one has closed. */
static void poll_room_wait(ClientSession *session) {
    JoinDef join = {.room = session->wanted_room,
                    .spectate = session->wants_to_watch,
                    .record = session->first_join.record};
    room_wait_poll(&session->room_wait, &session->client,
                   error_is(&session->error, REASON_ROOM_LOCKED) ? &join : NULL, platform_now_ms());
}

void session_poll(ClientSession *session) {
    local_server_poll(&session->server);
    if (session->pending.profile) poll_pending_start(session);
    if (session->pending.profile) return;
    if (session->kind == SESSION_NONE) {
        poll_closing(session);
        return;
    }
    Client *client = &session->client;
    /* In a room, one list is enough, for the scene picker. The rooms screen needs it refreshed. */
    bool wants_list = !session->has_room_list ||
                      !(client->in_room || session->is_joining || client_is_in_class(client));
    if (client->phase == CLIENT_ONLINE && wants_list &&
        platform_now_ms() - session->listed_ms >= LIST_EVERY_MS) {
        session->listed_ms = platform_now_ms();
        client_request_room_list(client);
    }
    poll_room_wait(session);
    session->classes.game = client->class_game;
    client_update(client);
    poll_stream(session);
    auto_land_poll(&session->auto_land, client, platform_now_ms());
    /* A private server has no list of rooms worth showing. */
    bool is_without_room =
        session->kind == SESSION_PRIVATE && !client->in_room && !session->is_joining;
    if (client->phase == CLIENT_ENDED || is_without_room || check_connect_timeout(session))
        session_stop(session);
}

/* Makes a join that names a scene to play alone return to any game that is waiting instead. */
static void spare_waiting_game(ClientSession *session, JoinDef *def) {
    SceneChoice *wanted = &session->wanted_scene;
    *wanted = (SceneChoice){0};
    if (!def->alone || !def->scene || def->rejoin || def->practice) return;
    PuzzleId generated;
    const char *scene = scene_alias_resolve(def->scene, &generated, &(Error){0});
    if (!scene) return;
    text_copy(wanted->name, sizeof wanted->name, scene);
    wanted->is_file = !def->scene_is_listed && scene_is_path(scene);
    def->scene = wanted->name;
    def->rejoin = true;
}

void session_note_difficulty(ClientSession *session, const char *scene) {
    if (scene && difficulty_named(scene) < DIFFICULTY_COUNT)
        session->difficulty = difficulty_named(scene);
}

void session_join_room(ClientSession *session, const JoinDef *def) {
    Error err;
    session_note_difficulty(session, def->scene);
    session_set_error(session, NULL);
    JoinDef recorded = *def;
    recorded.record = session->first_join.record;
    spare_waiting_game(session, &recorded);
    session->notice[0] = 0;
    text_copy(session->wanted_room, sizeof session->wanted_room, def->room ? def->room : "");
    session->wants_to_watch = def->spectate;
    session->room_wait = (RoomWait){0};
    text_copy(session->room_wait.password, sizeof session->room_wait.password,
              def->password ? def->password : "");
    session->classes.ended_round = 0;
    session->is_joining = client_join(&session->client, &recorded, &err);
    if (!session->is_joining) fail(session, &err);
}

void session_join_room_as(ClientSession *session, const char *name, const JoinDef *def) {
    if (strcmp(name, session->name) != 0) {
        char password[sizeof session->password];
        text_copy(password, sizeof password, session->password);
        session_connect(session,
                        (ClientDef){session->client.connection.def, name, .password = password});
    }
    if (session->kind != SESSION_NONE) session_join_room(session, def);
}

void session_request_replay(ClientSession *session, const char *id) {
    Error err;
    if (client_ask(&session->client,
                   &(Message){MSG_ASK_REPLAY, .ask_replay = {.id = bytes_of_text(id)}}, &err))
        text_copy(session->replay_id, sizeof session->replay_id, id);
    else
        fail(session, &err);
}

ReplayPlayer *session_take_replay(ClientSession *session) {
    ReplayPlayer *replay = session->replay;
    session->replay = NULL;
    return replay;
}

void session_leave_room(ClientSession *session) {
    buffer_free(&session->stream.queued);
    session_stop_showing(session, session->client.class_game, false);
    if (session->client.class_game.assignment) session->notice[0] = 0;
    client_leave(&session->client);
    session->is_joining = false;
    session->listed_ms = 0;
    session_set_error(session, NULL);
    bool is_offline = session->kind == SESSION_GUEST && session->client.phase != CLIENT_ONLINE &&
                      !session->client.class_state.has_status;
    if (session->kind == SESSION_PRIVATE || (is_offline && !platform_is_browser()))
        session_stop(session);
}

void session_close_room(ClientSession *session, const char *room) {
    Error err;
    Message request = {MSG_CLOSE_ROOM, .close_room = {.room = bytes_of_text(room)}};
    bool is_sent =
        session->client.phase == CLIENT_ONLINE
            ? client_ask(&session->client, &request, &err)
            : error_set(&err, REASON_NO_SERVER, N_("Wait until the connection is back."));
    session->notice[0] = 0;
    session_set_error(session, is_sent ? NULL : &err);
}

void session_command(ClientSession *session, const Message *action) {
    if (action->type == MSG_RESUME || action->type == MSG_RESTART) session->notice[0] = 0;
    send_queued(session);
    send_command(session, action);
}

void session_command_type(ClientSession *session, MessageType type) {
    session_command(session, &(Message){.type = type});
}

void session_command_latest(ClientSession *session, uint64_t source, const Message *action) {
    CommandStream *stream = &session->stream;
    Buffer frame = {0};
    if (!source || !message_write(&frame, action)) {
        buffer_free(&frame);
        session_command(session, action);
        return;
    }
    if (source != stream->source || action->type != stream->type) {
        send_queued(session);
        *stream = (CommandStream){source, .type = action->type};
    }
    buffer_free(&stream->queued);
    stream->queued = frame;
    poll_stream(session);
}

void session_export_results(ClientSession *session) {
    if (session->last_export.in_flight) return;
    session->last_export =
        (CsvExport){.in_flight = send_command(session, &(Message){.type = MSG_ASK_RESULTS})};
    if (!session->last_export.in_flight) fail_export(&session->last_export, &session->error);
}

const char *stop_hosting_warning(void) {
    return _("Anyone who is connected will be cut off. The rooms come back when you host again.");
}

const char *close_room_warning(void) {
    return _("Everyone in it has to leave, and its game is lost. The results of races are kept.");
}

#include "client/core/client.h"

#include "client/core/scene_aliases.h"
#include "client/core/state/race_results.h"
#include "client/core/text/events.h"
#include "common/catalog/scene_open.h"
#include "common/codec/message_cost.h"
#include "common/net/leaderboard_id.h"
#include "common/text/name.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

static void emit(Client *client, Event event) {
    event_emit(&client->listener, event);
}

/* ---- Sending ---- */

static bool error_long_password(Error *err) {
    return error_set(err, REASON_WRONG_PASSWORD, "A password has at most %d bytes.", MAX_TYPED);
}

static SecureLink *usable_link(const Client *client) {
    return client->is_logged_in ? server_connection_link(&client->connection) : NULL;
}

static void flush_send_queue(Client *client) {
    if (client->send_queue.frames.size == 0 || !usable_link(client)) return;
    send_queue_flush(&client->send_queue, usable_link(client),
                     to_rate_clock_ms(os_now_ms(), client->tick_rate));
}

static void send_frames(Client *client, const Buffer *frames) {
    if (!usable_link(client)) return;
    buffer_append(&client->send_queue.frames, buffer_bytes(frames));
    flush_send_queue(client);
}

static void send_empty_message(Client *client, MessageType type) {
    if (!usable_link(client)) return;
    message_write(&client->send_queue.frames, &(Message){.type = type});
    flush_send_queue(client);
}

/* ---- Queries ---- */

void client_request_room_list(Client *client) {
    if (client->awaits_room_list) return;
    client->awaits_room_list = usable_link(client) != NULL;
    send_empty_message(client, MSG_LIST);
}

static Scene *open_scene_file(const char *path, Error *err) {
    ErrorList errors = {0};
    Scene *scene = scene_open(path, &errors);
    char reason[MAX_SENTENCE];
    error_list_first(&errors, reason, sizeof reason);
    buffer_free(&errors.lines);
    if (!scene) error_set(err, REASON_BAD_SCENE, "%s", reason);
    return scene;
}

bool client_ask(Client *client, const Message *request, Error *err) {
    const Buffer *frame = client_leaderboards_query(&client->leaderboards, *request, err);
    if (frame) send_frames(client, frame);
    return frame != NULL;
}

bool client_ask_leaderboard(Client *client, const char *id_or_path, uint32_t earlier, Error *err) {
    Message request = {MSG_ASK_LEADERBOARD,
                       .ask_leaderboard = {.scene = bytes_of_text(id_or_path), .earlier = earlier}};
    if (!*id_or_path || !scene_is_path(id_or_path)) return client_ask(client, &request, err);
    Scene *scene = open_scene_file(id_or_path, err);
    if (!scene) return false;
    LeaderboardId id = leaderboard_id_of(scene);
    scene_release(scene);
    request.ask_leaderboard.scene = (Bytes){0};
    request.ask_leaderboard.digest = scene_digest_bytes(&id.file);
    request.ask_leaderboard.play = scene_digest_bytes(&id.play);
    return client_ask(client, &request, err);
}

/* ---- Commands ---- */

/* A scene file is sent ahead as an upload, and `id` is then empty. */
static bool write_scene_upload(const char *given, Buffer *frames, Bytes *id, Error *err) {
    *id = bytes_of_text(given);
    if (id->size == 0) return true;
    if (!scene_is_path(given))
        return id->size <= MAX_TYPED ||
               error_set(err, REASON_UNKNOWN_SCENE, "No scene has that id.");
    *id = (Bytes){0};
    Scene *scene = open_scene_file(given, err);
    if (!scene) return false;
    message_write(frames, &(Message){MSG_UPLOAD, .upload = {buffer_bytes(&scene->canonical)}});
    scene_release(scene);
    return !frames->failed || error_out_of_memory(err);
}

static bool can_send_command(const Client *client, Error *err) {
    if (!client->in_room) return error_set(err, REASON_NOT_IN_ROOM, "Join a room first.");
    return client->pending_commands.count == 0 ||
           client->last_command_number + 1 - client->pending_commands.items[0].number <
               COMMAND_WINDOW ||
           error_set(err, REASON_BUSY, "Wait: the server has yet to answer your earlier commands.");
}

/* Takes ownership of `frames`, which may already hold an upload. */
static uint32_t send_command(Client *client, Buffer frames, const Message *action, Error *err) {
    PendingCommand sent = {.number = client->last_command_number + 1,
                           .frames = frames,
                           .is_tally = action->type == MSG_ASK_RESULTS,
                           .first_number = client->last_command_number + 1};
    Buffer frame = {0};
    bool written = can_send_command(client, err) &&
                   (message_write(&frame, action) ||
                    error_set(err, REASON_BAD_COMMAND, "That is too long to send."));
    if (written) {
        const ClientGame *game = client_room_game(&client->room);
        Message command = {MSG_COMMAND,
                           .command = {sent.number, (uint32_t)(game - client->room.games.items),
                                       game->epoch, buffer_bytes(&frame)}};
        written =
            (message_write(&sent.frames, &command) && LIST_PUSH(client->pending_commands, sent)) ||
            error_out_of_memory(err);
    }
    buffer_free(&frame);
    if (!written) {
        buffer_free(&sent.frames);
        return 0;
    }
    send_frames(client, &sent.frames);
    return ++client->last_command_number;
}

uint32_t client_command(Client *client, const Message *action, Error *err) {
    const Message first_page = {MSG_ASK_RESULTS, .tally = {.paged = true}};
    return send_command(client, (Buffer){0}, action->type == MSG_ASK_RESULTS ? &first_page : action,
                        err);
}

uint32_t client_change_scene(Client *client, const char *id_or_path, Error *err) {
    Buffer frames = {0};
    Message action = {.type = MSG_CHANGE_SCENE};
    PuzzleId generated;
    const char *scene = scene_alias_resolve(id_or_path, &generated, err);
    if (scene && write_scene_upload(scene, &frames, &action.change_scene.scene, err))
        return send_command(client, frames, &action, err);
    buffer_free(&frames);
    return 0;
}

bool client_command_is_pending(const Client *client, uint32_t number) {
    for (size_t i = 0; i < client->pending_commands.count; i++)
        if (client->pending_commands.items[i].first_number == number) return true;
    return false;
}

static void complete_command(Client *client, size_t index, const Error *error) {
    PendingCommand sent = client->pending_commands.items[index];
    buffer_free(&sent.frames);
    LIST_REMOVE(client->pending_commands, index);
    if (sent.is_tally && !error) {
        buffer_free(&client->room.results);
        client->room.results = sent.rows;
    } else {
        buffer_free(&sent.rows);
    }
    emit(client, (Event){EVENT_ANSWER, .error = error, .number = sent.first_number});
}

/* The listener may add or remove commands, so the search starts again after each one. */
static void report_answers(Client *client) {
    for (size_t i = 0; i < client->pending_commands.count;) {
        if (!client->pending_commands.items[i].is_answered) {
            i++;
            continue;
        }
        Error answer = client->pending_commands.items[i].answer;
        complete_command(client, i, answer.reason[0] ? &answer : NULL);
        i = 0;
    }
}

/* Commands that the listener sends in response stay pending. */
static void fail_pending_commands(Client *client, Reason reason, const char *sentence) {
    Error err;
    error_set(&err, reason, "%s", sentence);
    for (size_t left = client->pending_commands.count;
         left > 0 && client->pending_commands.count > 0; left--)
        complete_command(client, 0, &err);
}

/* ---- Joining and leaving ---- */

static void send_join(Client *client) {
    if (!usable_link(client)) return;
    Bytes frames = buffer_bytes(&client->join);
    for (Message message; frames.size > 0 && message_read(&frames, &message);) {
        if (message.type == MSG_JOIN) identity_complete_join(&client->identity, &message);
        message_write(&client->send_queue.frames, &message);
    }
    flush_send_queue(client);
}

/* A link has one key, so if the key has changed, the join is sent after a new login. `old_run` is
 * the identity's run from before it could change. */
static void send_join_with_key(Client *client, uint32_t old_run) {
    if (client->identity.run == old_run) {
        send_join(client);
        return;
    }
    if (client->phase != CLIENT_ENDED) client->phase = CLIENT_CONNECTING;
    if (!client->is_changing_key) server_connection_reopen(&client->connection);
    client->is_logged_in = false;
    client->is_changing_key = true;
}

bool client_join(Client *client, const JoinDef *def, Error *err) {
    client_leave(client);
    /* An empty name makes a server that does not know `alone` refuse the join. */
    Name room = {0};
    if (!def->alone && !name_parse(bytes_of_text(def->room), "A room's name", &room, err))
        return false;
    PuzzleId generated;
    const char *scene = scene_alias_resolve(def->scene, &generated, err);
    if (!scene) return false;
    Message join = {MSG_JOIN, .join = {
                                  .room = bytes_of_text(room.text),
                                  .password = bytes_of_text(def->password),
                                  .spectate = def->spectate,
                                  .create = def->create,
                                  .scene = bytes_of_text(scene),
                                  .mode = def->mode,
                                  .practice = def->practice,
                                  .create_only = def->create_only,
                                  .record = def->record != NULL,
                                  .alone = def->alone,
                                  .rejoin = def->rejoin,
                              }};
    client->is_join_alone = def->alone;
    uint32_t old_run = client->identity.run;
    bool written =
        (!def->record || recorder_start(&client->recorder, def->record, err)) &&
        (def->scene_is_listed || write_scene_upload(scene, &client->join, &join.join.scene, err)) &&
        (message_write(&client->join, &join) || error_long_password(err)) &&
        identity_choose_for_room(&client->identity, def->alone ? NULL : &room, err);
    if (written)
        send_join_with_key(client, old_run);
    else
        buffer_free(&client->join);
    return written;
}

void client_leave(Client *client) {
    recorder_stop(&client->recorder, &client->listener);
    if (client->join.size == 0) return;
    netcode_reset(&client->netcode);
    identity_leave_room(&client->identity);
    send_empty_message(client, MSG_LEAVE);
    buffer_free(&client->join);
    client->in_room = client->is_receiving_room = client->awaits_room = false;
    client_room_free(&client->room);
    client_room_free(&client->next_room);
    fail_pending_commands(client, REASON_NOT_IN_ROOM, "You have left the room.");
}

/* Changes the stored join, so that a reconnection returns to the room and the game as they are. */
static void allow_rejoin(Client *client) {
    Buffer rewritten = {0};
    Bytes frames = buffer_bytes(&client->join);
    for (Message message; frames.size > 0 && message_read(&frames, &message);) {
        if (message.type == MSG_JOIN) {
            message.join.create_only = false;
            message.join.rejoin = message.join.alone;
        }
        message_write(&rewritten, &message);
    }
    buffer_free(rewritten.failed ? &rewritten : &client->join);
    if (rewritten.size > 0) client->join = rewritten;
}

/* ---- Losing and regaining the connection ---- */

static void end_with_error(Client *client, const Error *err) {
    client->phase = CLIENT_ENDED;
    client->error = *err;
    report_answers(client);
    client->in_room = client->is_logged_in = false;
    emit(client, (Event){EVENT_ENDED, .error = &client->error});
}

static void begin_reconnecting(Client *client, const Error *err) {
    if (client->phase != CLIENT_RECONNECTING)
        client->link_lost_ms = os_now_ms();
    else if (strcmp(client->error.reason, err->reason) == 0)
        return;
    client->phase = CLIENT_RECONNECTING;
    client->error = *err;
    emit(client, (Event){EVENT_RECONNECTING, .error = &client->error});
}

/* After a login, sends the join and every command and query that has not been answered. */
static void resend_requests(Client *client) {
    send_queue_reset(&client->send_queue);
    client->awaits_room_list = false;
    /* A `leave` may have been lost with the previous link. */
    if (client->join.size == 0) send_empty_message(client, MSG_LEAVE);
    send_join(client);
    for (size_t i = 0; i < client->pending_commands.count; i++)
        send_frames(client, &client->pending_commands.items[i].frames);
    for (QueryType type = 0; type < QUERY_TYPE_COUNT; type++)
        send_frames(client, &client->leaderboards.queries[type].frame);
}

static bool shows_room_list(const Client *client) {
    return client->join.size == 0 && client->room_list.scenes.count > 0;
}

/* When a silent link comes back, a pong can overtake the reliable messages that were held up, and
 * those can take seconds to be resent. A barrier is a query whose reply must arrive after all of
 * them. It names no valid scene, so the server declines it without using the disk. Unlike `list`,
 * a query gets its reply even when it is over the rate limit. */
static void send_barrier(Client *client) {
    if (shows_room_list(client)) send_empty_message(client, MSG_LIST);
    client->needs_barrier = false;
    client->barrier_token = ++client->leaderboards.last_token;
    Message barrier = {MSG_ASK_LEADERBOARD, .ask_leaderboard = {.token = client->barrier_token,
                                                                .scene = bytes_of_text("?")}};
    message_write(&client->send_queue.frames, &barrier);
}

/* The client is online again only when nothing that it shows dates from before the outage. */
static void finish_reconnecting(Client *client) {
    bool is_stale = client->awaits_room || client->needs_barrier || client->barrier_token;
    if (client->phase != CLIENT_RECONNECTING || is_stale) return;
    client->catch_up_timeout = (Timeout){0};
    client->phase = CLIENT_ONLINE;
    emit(client, (Event){.type = EVENT_RECONNECTED});
}

static void update_phase(Client *client, const SecureLink *link) {
    Error err;
    bool is_up = client->is_logged_in && !server_connection_is_silent(&client->connection);
    client->needs_barrier |= !is_up;
    if (client->phase != CLIENT_ENDED && link && link->failure == LINK_FAILURE_MALFORMED) {
        error_set(&err, REASON_MALFORMED, "The server sent a message that breaks the protocol.");
        end_with_error(client, &err);
    } else if (client->phase == CLIENT_ONLINE && !is_up) {
        error_set(&err, REASON_NO_SERVER, "The server is not answering.");
        begin_reconnecting(client, &err);
    } else if (client->phase == CLIENT_RECONNECTING && is_up) {
        client->link_lost_ms = os_now_ms();
        if (client->needs_barrier) send_barrier(client);
        finish_reconnecting(client);
        if (client->phase == CLIENT_RECONNECTING &&
            !timeout_check(&client->catch_up_timeout, &client->connection, "let you in", &err))
            end_with_error(client, &err);
    } else if (client->phase == CLIENT_RECONNECTING &&
               os_now_ms() - client->link_lost_ms > client->connection.def.timeout_ms) {
        /* The connection's own timeout never expires while a server keeps answering "full". */
        end_with_error(client, &client->error);
    }
}

/* ---- Receiving ---- */

static void on_welcome(Client *client, const Message *welcome) {
    client->tick_rate = welcome->welcome.tick_rate;
    ServerInfo *info = &client->server_info;
    *info = (ServerInfo){.has_web = welcome->welcome.web,
                         .host_makes_rooms = welcome->welcome.host_makes_rooms};
    text_copy(info->link, sizeof info->link, welcome->welcome.link);
    /* What came with an earlier link's answer is in the room that is about to be replaced. */
    report_answers(client);
    /* A server that has forgotten this client cannot say whether those commands were applied. */
    if (!welcome->welcome.resumed)
        fail_pending_commands(client, REASON_INTERRUPTED,
                              "The connection was lost, and that may not have been done.");
    client->is_logged_in = true;
    /* A new link has no old messages on it, but the room or the room list must be fetched again. */
    client->awaits_room = client->join.size > 0;
    client->needs_barrier = shows_room_list(client);
    client->barrier_token = 0;
    resend_requests(client);
    if (client->phase != CLIENT_CONNECTING) return;
    client->phase = CLIENT_ONLINE;
    const char *held_room = welcome->welcome.held_room;
    emit(client, (Event){EVENT_ONLINE, .name = held_room[0] ? held_room : client->held_room});
}

static void on_held_seat(Client *client, const Message *held_seat) {
    if (!client->held_room[0] && identity_can_take_seat(&client->identity, held_seat))
        text_copy(client->held_room, sizeof client->held_room, held_seat->held_seat.room);
}

static void on_goodbye(Client *client, const Message *goodbye) {
    Error err = error_from_wire(goodbye->goodbye.reason, goodbye->goodbye.message);
    bool is_temporary = error_is(&err, REASON_SHUTDOWN) || error_is(&err, REASON_SERVER_FULL) ||
                        error_is(&err, REASON_ADDRESS_FULL) ||
                        error_is(&err, REASON_RATE_LIMITED) || error_is(&err, REASON_UPLOADS_FULL);
    client->is_logged_in = false;
    server_connection_on_goodbye(&client->connection);
    if (is_temporary && client->phase != CLIENT_CONNECTING)
        begin_reconnecting(client, &err);
    else
        end_with_error(client, &err);
}

static void on_list_end(Client *client) {
    room_list_free(&client->room_list);
    client->room_list = client->next_room_list;
    client->next_room_list = (RoomList){0};
    client->awaits_room_list = false;
    emit(client, (Event){.type = EVENT_ROOM_LIST});
}

static void on_query_event(void *context, const Event *event) {
    Client *client = context;
    if (event->number == QUERY_LEADERBOARD && !event->error)
        identity_mark_records(&client->identity, &client->leaderboards.leaderboard);
    emit(client, *event);
}

static void on_query_reply(Client *client, const Message *reply) {
    if (client_leaderboards_reply_token(reply) == client->barrier_token) client->barrier_token = 0;
    const Buffer *next = client_leaderboards_receive(&client->leaderboards, reply,
                                                     &(EventListener){on_query_event, client});
    if (next) send_frames(client, next);
}

/* Keeps the page that came with a `tally`'s answer. If there is another page, the command that asks
 * for it takes this one's place. */
static void continue_tally(Client *client, size_t index) {
    PendingCommand *command = &client->pending_commands.items[index];
    uint32_t next = client->room.next_results_page;
    if (!race_results_add_page(&command->rows, buffer_bytes(&client->room.results), command->after,
                               next, &command->answer) ||
        !next)
        return;
    Error err;
    if (!send_command(client, (Buffer){0}, &(Message){MSG_ASK_RESULTS, .tally = {true, next}},
                      &err)) {
        client->pending_commands.items[index].answer = err;
        return;
    }
    PendingCommand answered = client->pending_commands.items[index];
    buffer_free(&answered.frames);
    LIST_REMOVE(client->pending_commands, index);
    command = &client->pending_commands.items[client->pending_commands.count - 1];
    command->first_number = answered.first_number;
    command->rows = answered.rows;
    command->after = next;
}

/* A program takes an answer to mean that the room is up to date, so an answer that arrives while
 * the client is reconnecting is reported after EVENT_RECONNECTED. */
static void on_answer(Client *client, const Message *answer) {
    if (client->send_queue.upload_command == answer->answer.number)
        client->send_queue.upload_command = 0;
    for (size_t i = 0; i < client->pending_commands.count; i++) {
        PendingCommand *command = &client->pending_commands.items[i];
        if (command->number != answer->answer.number || command->is_answered) continue;
        command->is_answered = true;
        command->answer = error_from_wire(answer->answer.reason, answer->answer.message);
        if (command->is_tally && !command->answer.reason[0]) continue_tally(client, i);
        break;
    }
    if (client->phase != CLIENT_RECONNECTING) report_answers(client);
}

static void on_not_joined(Client *client, const Message *message) {
    Error err = error_from_wire(message->not_joined.reason, message->not_joined.message);
    if (client->is_join_alone && error_is(&err, REASON_BAD_NAME))
        error_set(&err, REASON_VERSION,
                  "The server's version of Ferry is too old for playing alone on it. Join a room, "
                  "or ask the host to upgrade.");
    client_leave(client);
    finish_reconnecting(client);
    emit(client, (Event){EVENT_NOT_JOINED, .error = &err});
}

static bool on_use_key(Client *client, const Message *use_key, Error *err) {
    uint32_t old_run = client->identity.run;
    if (!identity_expects_key(&client->identity, use_key)) return true;
    if (!identity_use_key(&client->identity, use_key, err)) return false;
    send_join_with_key(client, old_run);
    return true;
}

/* The room is built in `next_room`, so that the program shows the old one until `ready`. */
static void on_enter(Client *client, const Message *enter) {
    ClientRoom *room = &client->next_room;
    client_room_free(room);
    *room = (ClientRoom){.mode = enter->enter.mode, .you = enter->enter.you};
    room->is_alone = client->is_join_alone;
    room->tick_rate = client->tick_rate;
    text_copy(room->name, sizeof room->name, enter->enter.room);
    client->is_receiving_room = true;
}

/* A program that has only just started is told of a ranking only if the game is still there. */
static bool repeats_missed_ranking(const Client *client) {
    const Ranking *ranking = &client->next_room.ranking, *known = &client->room.ranking;
    if (!client->in_room)
        return ranking->epoch != 0 && ranking->epoch == client_room_game(&client->next_room)->epoch;
    return ranking->epoch != 0 &&
           (ranking->epoch != known->epoch || strcmp(ranking->replay, known->replay) != 0);
}

static bool on_ready(Client *client, Error *err) {
    if (!client_room_is_complete(&client->next_room))
        return error_set(err, REASON_MALFORMED, "The server described only part of the room.");
    bool has_missed_ranking = repeats_missed_ranking(client);
    client_room_free(&client->room);
    client->room = client->next_room;
    client->next_room = (ClientRoom){0};
    client->is_receiving_room = client->awaits_room = false;
    client->in_room = true;
    allow_rejoin(client);
    Error warning;
    bool is_remembered =
        identity_remember_room(&client->identity, client->room.owner == client->room.you, &warning);
    finish_reconnecting(client);
    emit(client, (Event){.type = EVENT_ENTERED});
    if (has_missed_ranking) emit_ranking_news(&client->room, &client->listener);
    if (!is_remembered) event_emit_notice(&client->listener, &warning);
    return true;
}

static bool error_bad_snapshot(Error *err) {
    return error_set(err, REASON_MALFORMED, "The server sent a snapshot that makes no sense.");
}

static bool apply_room_changes(Client *client, Error *err) {
    if (!client->in_room) return true;
    if (!netcode_sync_room(&client->netcode, &client->room, os_now_seconds())) {
        client->in_room = false;
        return error_out_of_memory(err);
    }
    recorder_update(&client->recorder, &client->room, client->netcode.server_tick,
                    &client->listener);
    return true;
}

static bool on_netcode_message(Client *client, const Message *message, Error *err) {
    return !client->in_room ||
           netcode_receive(&client->netcode, &client->room, message, os_now_seconds()) ||
           error_bad_snapshot(err);
}

static bool on_room_update(Client *client, const Message *message, Error *err) {
    RoomChange change;
    if (!client_room_apply(&client->room, message, &change, err)) return false;
    emit_room_events(&client->room, message, &change, &client->listener);
    return true;
}

static bool on_room_message(Client *client, const Message *message, Error *err) {
    /* The room's last messages may still arrive after the client has left it. */
    if (client->join.size == 0) return true;
    if (message->type == MSG_ENTER)
        on_enter(client, message);
    else if (message->type == MSG_NOT_JOINED)
        on_not_joined(client, message);
    else if (message->type == MSG_USE_KEY)
        return on_use_key(client, message, err);
    else if (message->type == MSG_SNAPSHOT || message->type == MSG_PONG)
        return on_netcode_message(client, message, err);
    else if (message->type == MSG_LOGGED)
        recorder_receive(&client->recorder, message, &client->listener);
    else if (message->type == MSG_READY)
        return !client->is_receiving_room || on_ready(client, err);
    else if (client->is_receiving_room)
        return client_room_apply(&client->next_room, message, &(RoomChange){0}, err);
    else if (client->in_room)
        return on_room_update(client, message, err);
    return true;
}

static void on_message(Client *client, const Message *message) {
    Error err;
    if (client->is_changing_key) return;
    if (message->type == MSG_WELCOME)
        on_welcome(client, message);
    else if (message->type == MSG_GOODBYE)
        on_goodbye(client, message);
    else if (message->type == MSG_HELD_SEAT)
        on_held_seat(client, message);
    else if (!client->is_logged_in)
        return;
    else if (message->type == MSG_LISTED_ROOM || message->type == MSG_LISTED_SCENE)
        room_list_add(&client->next_room_list, message);
    else if (message->type == MSG_LIST_END)
        on_list_end(client);
    else if (client_leaderboards_reply_token(message))
        on_query_reply(client, message);
    else if (message->type == MSG_ROOM_POLICY)
        client->server_info.host_makes_rooms = message->room_policy.host_makes_rooms;
    else if (message->type == MSG_NOTICE)
        emit(client, (Event){EVENT_NEWS, .topic = "notice", .name = message->notice.reason,
                             .text = message->notice.message});
    else if (message->type == MSG_ANSWER)
        on_answer(client, message);
    else if (!on_room_message(client, message, &err) || !apply_room_changes(client, &err))
        end_with_error(client, &err);
}

/* ---- Starting, updating and stopping ---- */

static bool choose_keys(void *context, const SecureLink *link, KeyPair *keys, Error *err) {
    Identity *identity = context;
    Fingerprint server = key_fingerprint(&link->remote_key);
    if (!identity_on_handshake(identity, &server, link->remote_features, err)) return false;
    *keys = identity->keys;
    return true;
}

static void send_login(Client *client, SecureLink *link) {
    Bytes frame = buffer_bytes(&client->login);
    Message login;
    if (!message_read(&frame, &login)) return;
    identity_complete_login(&client->identity, &login);
    secure_link_send(link, &login);
}

bool client_start(Client *client, const ClientDef *def, Error *err) {
    *client = (Client){.listener = def->listener};
    Name name;
    if (!name_parse(bytes_of_text(def->name), "Your name", &name, err)) return false;
    identity_init(&client->identity, def->identity, def->connection.profile, &name);
    ServerConnectionDef connection = def->connection;
    connection.choose_keys = choose_keys;
    connection.context = &client->identity;
    Message login = {MSG_LOGIN, .login = {.name = bytes_of_text(name.text),
                                          .password = bytes_of_text(def->password),
                                          .bot = def->bot}};
    bool started = (message_write(&client->login, &login) || error_long_password(err)) &&
                   server_connection_open(&client->connection, &connection, err);
    if (!started) buffer_free(&client->login);
    return started;
}

/* Drops what is queued, and sends `leave` without waiting for the rate limit. */
static void leave_immediately(Client *client) {
    bool may_drop_a_leave = client->send_queue.frames.size > 0 && client->join.size == 0;
    send_queue_reset(&client->send_queue);
    if (may_drop_a_leave) send_empty_message(client, MSG_LEAVE);
    client_leave(client);
    send_queue_reset(&client->send_queue);
}

void client_begin_stop(Client *client) {
    recorder_stop(&client->recorder, &client->listener);
    client->listener = (EventListener){0};
    leave_immediately(client);
    room_list_free(&client->room_list);
    room_list_free(&client->next_room_list);
    client_leaderboards_free(&client->leaderboards);
    buffer_free(&client->login);
    identity_free(&client->identity);
    free(client->pending_commands.items);
}

void client_stop(Client *client) {
    client_begin_stop(client);
    server_connection_close(&client->connection);
}

static void update_netcode(Client *client, SecureLink *link) {
    if (!client->in_room) return;
    double now = os_now_seconds();
    Buffer frames = {0};
    Error err;
    if (!netcode_update(&client->netcode, &client->room, now, &frames) && !error_bad_snapshot(&err))
        end_with_error(client, &err);
    if (link && client->is_logged_in) {
        const Transport *transport = link->peer->transport;
        net_meter_update_traffic(&client->netcode.meter, (uint32_t)transport->received.bytes,
                                 (uint32_t)transport->sent.bytes, now);
        secure_link_send_frames(link, buffer_bytes(&frames));
    }
    buffer_free(&frames);
}

void client_update(Client *client) {
    if (client->phase == CLIENT_ENDED) return;
    Error err;
    ConnectionEvent event = server_connection_receive(&client->connection, &err);
    if (event == CONNECTION_FAILED) {
        end_with_error(client, &err);
        return;
    }
    SecureLink *link = server_connection_link(&client->connection);
    if (event == CONNECTION_OPENED) {
        client->is_logged_in = client->is_receiving_room = client->is_changing_key = false;
        client->held_room[0] = 0;
        room_list_free(&client->next_room_list);
        send_login(client, link);
    }
    for (Message message;
         link && client->phase != CLIENT_ENDED && secure_link_next(link, &message);)
        on_message(client, &message);
    update_phase(client, link);
    if (client->phase == CLIENT_ONLINE) report_answers(client);
    flush_send_queue(client);
    update_netcode(client, link);
    server_connection_flush(&client->connection);
}

void client_set_input(Client *client, RawInput raw) {
    if (!netcode_set_input(&client->netcode, raw, os_now_seconds())) return;
    update_netcode(client, server_connection_link(&client->connection));
    server_connection_flush(&client->connection);
}

RenderState client_render_state(Client *client) {
    return netcode_sample(&client->netcode, &client->room, os_now_seconds());
}

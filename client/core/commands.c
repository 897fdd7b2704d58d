#include "client/core/commands.h"

#include "client/core/scene_aliases.h"
#include "common/catalog/scene_open.h"
#include "common/codec/message_cost.h"
#include "common/net/leaderboard_id.h"
#include "common/text/name.h"

bool error_long_password(Error *err) {
    return error_set(err, REASON_WRONG_PASSWORD, "A password has at most %d bytes.", MAX_TYPED);
}

static SecureLink *usable_link(const Client *client) {
    return client->is_logged_in ? server_connection_link(&client->connection) : NULL;
}

void flush_send_queue(Client *client) {
    if (client->send_queue.frames.size == 0 || !usable_link(client)) return;
    send_queue_flush(&client->send_queue, usable_link(client),
                     rate_limit_time_ms(os_now_ms(), client->tick_rate));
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

void client_request_room_list(Client *client) {
    if (client->awaits_room_list) return;
    client->awaits_room_list = usable_link(client) != NULL;
    send_empty_message(client, MSG_LIST);
}

static Scene *open_scene_file(const char *path, Error *err) {
    ErrorList errors = {0};
    Scene *scene = scene_open(path, &errors);
    char fault[MAX_SENTENCE];
    error_list_first(&errors, fault, sizeof fault);
    buffer_free(&errors.lines);
    if (!scene) error_set(err, REASON_BAD_SCENE, "%s", fault);
    return scene;
}

bool client_ask(Client *client, const Message *question, Error *err) {
    const Buffer *frame = client_leaderboards_query(&client->leaderboards, *question, err);
    if (frame) send_frames(client, frame);
    return frame != NULL;
}

bool client_ask_leaderboard(Client *client, const char *id_or_path, Error *err) {
    Message question = {MSG_ASK_LEADERBOARD,
                        .ask_leaderboard = {.scene = bytes_of_text(id_or_path)}};
    if (!*id_or_path || !scene_is_path(id_or_path)) return client_ask(client, &question, err);
    Scene *scene = open_scene_file(id_or_path, err);
    if (!scene) return false;
    LeaderboardId digest = leaderboard_id(scene);
    scene_release(scene);
    question.ask_leaderboard.scene = (Bytes){0};
    question.ask_leaderboard.digest = leaderboard_id_bytes(&digest);
    return client_ask(client, &question, err);
}

void on_query_reply(Client *client, const Message *answer) {
    const Buffer *next =
        client_leaderboards_receive(&client->leaderboards, answer, &client->listener);
    if (next) send_frames(client, next);
}

/* A file goes ahead as an upload, and then the id that stands for it is empty. */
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

bool client_join(Client *client, const JoinDef *def, Error *err) {
    client_leave(client);
    Name room;
    if (!name_parse(bytes_of_text(def->room), "A room's name", &room, err)) return false;
    PuzzleId fresh;
    const char *scene = scene_alias_resolve(def->scene, &fresh, err);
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
                              }};
    bool written =
        (!def->record || recorder_start(&client->recorder, def->record, err)) &&
        (def->scene_is_listed || write_scene_upload(scene, &client->join, &join.join.scene, err)) &&
        (message_write(&client->join, &join) || error_long_password(err));
    if (written)
        send_frames(client, &client->join);
    else
        buffer_free(&client->join);
    return written;
}

void client_leave(Client *client) {
    recorder_stop(&client->recorder, &client->listener);
    if (client->join.size == 0) return;
    netcode_reset(&client->netcode);
    send_empty_message(client, MSG_LEAVE);
    buffer_free(&client->join);
    client->in_room = client->is_receiving_room = false;
    client_room_free(&client->room);
    client_room_free(&client->next_room);
    fail_pending_commands(client, REASON_NOT_IN_ROOM, "You have left the room.");
}

static bool can_send_command(const Client *client, Error *err) {
    if (!client->in_room) return error_set(err, REASON_NOT_IN_ROOM, "Join a room first.");
    return client->pending_commands.count == 0 ||
           client->last_command_number + 1 - client->pending_commands.items[0].number <
               COMMAND_WINDOW ||
           error_set(err, REASON_BUSY, "Wait: the server has yet to answer your earlier commands.");
}

/* Takes the frames, which may already hold an upload. */
static uint32_t send_command(Client *client, Buffer frames, const Message *action, Error *err) {
    PendingCommand sent = {client->last_command_number + 1, frames};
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
    return send_command(client, (Buffer){0}, action, err);
}

uint32_t client_change_scene(Client *client, const char *id_or_path, Error *err) {
    Buffer frames = {0};
    Message action = {.type = MSG_CHANGE_SCENE};
    PuzzleId fresh;
    const char *scene = scene_alias_resolve(id_or_path, &fresh, err);
    if (scene && write_scene_upload(scene, &frames, &action.change_scene.scene, err))
        return send_command(client, frames, &action, err);
    buffer_free(&frames);
    return 0;
}

bool client_command_is_pending(const Client *client, uint32_t number) {
    for (size_t i = 0; i < client->pending_commands.count; i++)
        if (client->pending_commands.items[i].number == number) return true;
    return false;
}

void allow_rejoin(Client *client) {
    Buffer rewritten = {0};
    Bytes frames = buffer_bytes(&client->join);
    for (Message message; frames.size > 0 && message_read(&frames, &message);) {
        if (message.type == MSG_JOIN) message.join.create_only = false;
        message_write(&rewritten, &message);
    }
    buffer_free(rewritten.failed ? &rewritten : &client->join);
    if (rewritten.size > 0) client->join = rewritten;
}

void leave_immediately(Client *client) {
    bool may_hold_a_leave = client->send_queue.frames.size > 0 && client->join.size == 0;
    send_queue_reset(&client->send_queue);
    if (may_hold_a_leave) send_empty_message(client, MSG_LEAVE);
    client_leave(client);
    send_queue_reset(&client->send_queue);
}

void resend_requests(Client *client) {
    send_queue_reset(&client->send_queue);
    client->awaits_room_list = false;
    /* The last link may have died with a `leave` on it. */
    if (client->join.size == 0) send_empty_message(client, MSG_LEAVE);
    send_frames(client, &client->join);
    for (size_t i = 0; i < client->pending_commands.count; i++)
        send_frames(client, &client->pending_commands.items[i].frames);
    for (QueryType type = 0; type < QUERY_TYPE_COUNT; type++)
        send_frames(client, &client->leaderboards.queries[type].frame);
}

static void complete_command(Client *client, size_t index, const Error *refusal) {
    PendingCommand sent = client->pending_commands.items[index];
    buffer_free(&sent.frames);
    LIST_REMOVE(client->pending_commands, index);
    event_emit(&client->listener, (Event){EVENT_ANSWER, .error = refusal, .number = sent.number});
}

void on_answer(Client *client, const Message *answer) {
    Error refusal = error_from_wire(answer->answer.reason, answer->answer.message);
    if (client->send_queue.upload_command == answer->answer.number)
        client->send_queue.upload_command = 0;
    for (size_t i = 0; i < client->pending_commands.count; i++) {
        if (client->pending_commands.items[i].number != answer->answer.number) continue;
        complete_command(client, i, refusal.reason[0] ? &refusal : NULL);
        return;
    }
}

void fail_pending_commands(Client *client, Reason reason, const char *sentence) {
    Error err;
    error_set(&err, reason, "%s", sentence);
    for (size_t left = client->pending_commands.count;
         left > 0 && client->pending_commands.count > 0; left--)
        complete_command(client, 0, &err);
}

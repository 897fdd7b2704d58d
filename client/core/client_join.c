#include "client/core/client_join.h"

#include "client/core/client_commands.h"
#include "client/core/client_scenes.h"
#include "client/core/client_send.h"
#include "client/core/scene_aliases.h"
#include "common/text/name.h"

bool client_error_long_password(Error *err) {
    return error_set(err, REASON_WRONG_PASSWORD, "A password has at most %d bytes.", MAX_TYPED);
}

void client_send_join(Client *client) {
    if (!client_usable_link(client)) return;
    Bytes frames = buffer_bytes(&client->join);
    for (Message message; frames.size > 0 && message_read(&frames, &message);) {
        if (message.type == MSG_JOIN && !message.join.assignment)
            identity_complete_join(&client->identity, &message);
        message_write(&client->send_queue.frames, &message);
    }
    client_flush_send_queue(client);
}

void client_log_in_again(Client *client) {
    if (client->phase != CLIENT_ENDED) client->phase = CLIENT_CONNECTING;
    if (!client->is_link_closing) server_connection_reopen(&client->connection);
    client->is_logged_in = false;
    client->is_link_closing = true;
}

/* A link has one key, so if the key has changed, the join is sent after a new login. `old_run` is
 * the identity's run from before it could change. */
static void send_join_with_key(Client *client, uint32_t old_run) {
    if (client->identity.run == old_run)
        client_send_join(client);
    else
        client_log_in_again(client);
}

static bool join_class_game(Client *client, const JoinDef *def, Error *err) {
    Message join = {MSG_JOIN, .join = {.record = def->record != NULL,
                                       .assignment = def->assignment,
                                       .pupil = def->pupil}};
    if ((def->record && !recorder_start(&client->recorder, def->record, err)) ||
        (!message_write(&client->join, &join) && !error_out_of_memory(err)))
        return false;
    client->is_join_alone = false;
    client->class_game = (ClassGameId){def->assignment, def->pupil};
    client_send_join(client);
    return true;
}

bool client_join(Client *client, const JoinDef *def, Error *err) {
    client_leave(client);
    if (def->assignment) return join_class_game(client, def, err);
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
    bool written = (!def->record || recorder_start(&client->recorder, def->record, err)) &&
                   (def->scene_is_listed ||
                    client_write_scene_upload(scene, &client->join, &join.join.scene, err)) &&
                   (message_write(&client->join, &join) || client_error_long_password(err)) &&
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
    client_send_empty_message(client, MSG_LEAVE);
    buffer_free(&client->join);
    client->class_game = (ClassGameId){0};
    client->in_room = client->is_receiving_room = client->awaits_room = client->holds_commands =
        false;
    client_room_free(&client->room);
    client_room_free(&client->next_room);
    client_fail_pending_commands(client, REASON_NOT_IN_ROOM, "You have left the room.");
}

void client_allow_rejoin(Client *client) {
    Buffer rewritten = {0};
    Bytes frames = buffer_bytes(&client->join);
    for (Message message; frames.size > 0 && message_read(&frames, &message);) {
        if (message.type == MSG_JOIN) {
            message.join.create_only = false;
            message.join.rejoin = message.join.alone || message.join.assignment;
        }
        message_write(&rewritten, &message);
    }
    buffer_free(rewritten.failed ? &rewritten : &client->join);
    if (rewritten.size > 0) client->join = rewritten;
}

bool client_on_use_key(Client *client, const Message *use_key, Error *err) {
    uint32_t old_run = client->identity.run;
    if (!identity_expects_key(&client->identity, use_key)) return true;
    if (!identity_use_key(&client->identity, use_key, err)) return false;
    send_join_with_key(client, old_run);
    return true;
}

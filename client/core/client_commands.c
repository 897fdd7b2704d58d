#include "client/core/client_commands.h"

#include "client/core/client_scenes.h"
#include "client/core/client_send.h"
#include "client/core/scene_aliases.h"
#include "client/core/state/race_results.h"

static bool can_send_command(const Client *client, Error *err) {
    if (!client->in_room) return error_set(err, REASON_NOT_IN_ROOM, "Join a room first.");
    return client->pending_commands.count == 0 ||
           client->last_command_number + 1 - client->pending_commands.items[0].number <
               COMMAND_WINDOW ||
           error_set(err, REASON_BUSY, "Wait: the server has yet to answer your earlier commands.");
}

static void transmit(Client *client, PendingCommand *command) {
    if (client->holds_commands || !client_usable_link(client)) return;
    command->is_sent = true;
    client_send_frames(client, &command->frames);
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
    transmit(client, &client->pending_commands.items[client->pending_commands.count - 1]);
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
    if (scene && client_write_scene_upload(scene, &frames, &action.change_scene.scene, err))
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
    client_emit(client, (Event){EVENT_ANSWER, .error = error, .number = sent.first_number});
}

/* The listener may add or remove commands, so the search starts again after each one. */
void client_report_answers(Client *client) {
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

void client_fail_pending_commands(Client *client, Reason reason, const char *sentence) {
    Error err;
    error_set(&err, reason, "%s", sentence);
    for (size_t left = client->pending_commands.count;
         left > 0 && client->pending_commands.count > 0; left--)
        complete_command(client, 0, &err);
}

void client_resend_commands(Client *client) {
    client->holds_commands = false;
    for (size_t i = 0; i < client->pending_commands.count; i++)
        transmit(client, &client->pending_commands.items[i]);
}

void client_interrupt_commands(Client *client) {
    Error err;
    error_set(&err, REASON_INTERRUPTED,
              "The connection was lost, and that may not have been done.");
    /* Commands are sent in order, so those that were never sent are the last. */
    while (client->pending_commands.count > 0 && client->pending_commands.items[0].is_sent)
        complete_command(client, 0, &err);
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

void client_on_answer(Client *client, const Message *answer) {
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
    if (client->phase != CLIENT_RECONNECTING && !client->node_change.started_ms)
        client_report_answers(client);
}

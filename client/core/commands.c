#include "client/core/commands.h"

#include "client/core/scene_aliases.h"
#include "common/codec/message_cost.h"
#include "common/net/leaderboard_id.h"
#include "common/scene/open.h"
#include "common/text/name.h"

bool refuse_long_password(Refusal *why) {
    return refuse(why, REASON_WRONG_PASSWORD, "A password has at most %d bytes.", MAX_TYPED);
}

static Link *usable_link(const Client *client) {
    return client->welcomed ? uplink_link(&client->uplink) : NULL;
}

void requests_send_due(Client *client) {
    if (client->pacer.queue.size == 0 || !usable_link(client)) return;
    pacer_send(&client->pacer, usable_link(client),
               pace_time_ms(system_now_ms(), client->tick_rate));
}

static void send_frames(Client *client, const Buffer *frames) {
    if (!usable_link(client)) return;
    buffer_append(&client->pacer.queue, buffer_bytes(frames));
    requests_send_due(client);
}

static void send_bare(Client *client, MessageType type) {
    if (!usable_link(client)) return;
    message_write(&client->pacer.queue, &(Message){.type = type});
    requests_send_due(client);
}

void client_list(Client *client) {
    if (client->awaits_listing) return;
    client->awaits_listing = usable_link(client) != NULL;
    send_bare(client, MSG_LIST);
}

static Scene *open_file(const char *path, Refusal *why) {
    Faults faults = {0};
    Scene *scene = scene_open(path, &faults);
    char fault[MAX_SENTENCE];
    faults_first(&faults, fault, sizeof fault);
    buffer_free(&faults.lines);
    if (!scene) refuse(why, REASON_BAD_SCENE, "%s", fault);
    return scene;
}

bool client_ask(Client *client, const Message *question, Refusal *why) {
    const Buffer *frame = records_ask(&client->records, *question, why);
    if (frame) send_frames(client, frame);
    return frame != NULL;
}

bool client_ask_leaderboard(Client *client, const char *id_or_path, Refusal *why) {
    Message question = {MSG_ASK_LEADERBOARD,
                        .ask_leaderboard = {.scene = bytes_of_text(id_or_path)}};
    if (!*id_or_path || !scene_is_path(id_or_path)) return client_ask(client, &question, why);
    Scene *scene = open_file(id_or_path, why);
    if (!scene) return false;
    BoardDigest digest = board_digest(scene);
    scene_release(scene);
    question.ask_leaderboard.scene = (Bytes){0};
    question.ask_leaderboard.digest = digest_bytes(&digest);
    return client_ask(client, &question, why);
}

void requests_take_records(Client *client, const Message *answer) {
    const Buffer *next = records_take(&client->records, answer, &client->listener);
    if (next) send_frames(client, next);
}

/* A file goes ahead as an upload, and then the id that stands for it is empty. */
static bool offer_scene(const char *given, Buffer *frames, Bytes *id, Refusal *why) {
    *id = bytes_of_text(given);
    if (id->size == 0) return true;
    if (!scene_is_path(given))
        return id->size <= MAX_TYPED || refuse(why, REASON_UNKNOWN_SCENE, "No scene has that id.");
    *id = (Bytes){0};
    Scene *scene = open_file(given, why);
    if (!scene) return false;
    message_write(frames, &(Message){MSG_UPLOAD, .upload = {buffer_bytes(&scene->canonical)}});
    scene_release(scene);
    return !frames->failed || refuse_for_memory(why);
}

bool client_join(Client *client, const JoinPlan *plan, Refusal *why) {
    client_leave(client);
    Name room;
    if (!name_parse(bytes_of_text(plan->room), "A room's name", &room, why)) return false;
    PuzzleId fresh;
    const char *scene = scene_name_made_fresh(plan->scene, &fresh, why);
    if (!scene) return false;
    Message join = {MSG_JOIN, .join = {
                                  .room = bytes_of_text(room.text),
                                  .password = bytes_of_text(plan->password),
                                  .spectate = plan->spectate,
                                  .create = plan->create,
                                  .scene = bytes_of_text(scene),
                                  .mode = plan->mode,
                                  .practice = plan->practice,
                                  .create_only = plan->create_only,
                                  .record = plan->record != NULL,
                              }};
    bool written =
        (!plan->record || recorder_start(&client->recorder, plan->record, why)) &&
        (plan->scene_is_listed || offer_scene(scene, &client->join, &join.join.scene, why)) &&
        (message_write(&client->join, &join) || refuse_long_password(why));
    if (written)
        send_frames(client, &client->join);
    else
        buffer_free(&client->join);
    return written;
}

void client_leave(Client *client) {
    recorder_stop(&client->recorder, &client->listener);
    if (client->join.size == 0) return;
    pilot_reset(&client->pilot);
    send_bare(client, MSG_LEAVE);
    buffer_free(&client->join);
    client->in_room = client->greeting = false;
    room_view_free(&client->room);
    room_view_free(&client->next_room);
    requests_abandon(client, REASON_NOT_IN_ROOM, "You have left the room.");
}

static bool may_command(const Client *client, Refusal *why) {
    if (!client->in_room) return refuse(why, REASON_NOT_IN_ROOM, "Join a room first.");
    return client->unanswered.count == 0 ||
           client->last_number + 1 - client->unanswered.items[0].number < COMMAND_WINDOW ||
           refuse(why, REASON_BUSY, "Wait: the server has yet to answer your earlier commands.");
}

/* Takes the frames, which may already hold an upload. */
static uint32_t send_command(Client *client, Buffer frames, const Message *action, Refusal *why) {
    SentCommand sent = {client->last_number + 1, frames};
    Buffer frame = {0};
    bool written =
        may_command(client, why) && (message_write(&frame, action) ||
                                     refuse(why, REASON_BAD_COMMAND, "That is too long to send."));
    if (written) {
        const GameView *game = room_view_game(&client->room);
        Message command = {MSG_COMMAND,
                           .command = {sent.number, (uint32_t)(game - client->room.games.items),
                                       game->epoch, buffer_bytes(&frame)}};
        written = (message_write(&sent.frames, &command) && LIST_PUSH(client->unanswered, sent)) ||
                  refuse_for_memory(why);
    }
    buffer_free(&frame);
    if (!written) {
        buffer_free(&sent.frames);
        return 0;
    }
    send_frames(client, &sent.frames);
    return ++client->last_number;
}

uint32_t client_command(Client *client, const Message *action, Refusal *why) {
    return send_command(client, (Buffer){0}, action, why);
}

uint32_t client_change_scene(Client *client, const char *id_or_path, Refusal *why) {
    Buffer frames = {0};
    Message action = {.type = MSG_CHANGE_SCENE};
    PuzzleId fresh;
    const char *scene = scene_name_made_fresh(id_or_path, &fresh, why);
    if (scene && offer_scene(scene, &frames, &action.change_scene.scene, why))
        return send_command(client, frames, &action, why);
    buffer_free(&frames);
    return 0;
}

bool client_awaits(const Client *client, uint32_t number) {
    for (size_t i = 0; i < client->unanswered.count; i++)
        if (client->unanswered.items[i].number == number) return true;
    return false;
}

void requests_note_entry(Client *client) {
    Buffer rewritten = {0};
    Bytes frames = buffer_bytes(&client->join);
    for (Message message; frames.size > 0 && message_read(&frames, &message);) {
        if (message.type == MSG_JOIN) message.join.create_only = false;
        message_write(&rewritten, &message);
    }
    buffer_free(rewritten.failed ? &rewritten : &client->join);
    if (rewritten.size > 0) client->join = rewritten;
}

void requests_stop(Client *client) {
    bool may_hold_a_leave = client->pacer.queue.size > 0 && client->join.size == 0;
    pacer_reset(&client->pacer);
    if (may_hold_a_leave) send_bare(client, MSG_LEAVE);
    client_leave(client);
    pacer_reset(&client->pacer);
}

void requests_send_again(Client *client) {
    pacer_reset(&client->pacer);
    client->awaits_listing = false;
    /* The last link may have died with a `leave` on it. */
    if (client->join.size == 0) send_bare(client, MSG_LEAVE);
    send_frames(client, &client->join);
    for (size_t i = 0; i < client->unanswered.count; i++)
        send_frames(client, &client->unanswered.items[i].frames);
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++)
        send_frames(client, &client->records.inquiries[subject].frame);
}

static void settle(Client *client, size_t index, const Refusal *refusal) {
    SentCommand sent = client->unanswered.items[index];
    buffer_free(&sent.frames);
    LIST_REMOVE(client->unanswered, index);
    listener_tell(&client->listener,
                  (Event){EVENT_ANSWER, .refusal = refusal, .number = sent.number});
}

void requests_take_answer(Client *client, const Message *answer) {
    Refusal refusal = refusal_received(answer->answer.reason, answer->answer.message);
    if (client->pacer.uploading == answer->answer.number) client->pacer.uploading = 0;
    for (size_t i = 0; i < client->unanswered.count; i++) {
        if (client->unanswered.items[i].number != answer->answer.number) continue;
        settle(client, i, refusal.reason[0] ? &refusal : NULL);
        return;
    }
}

void requests_abandon(Client *client, Reason reason, const char *sentence) {
    Refusal why;
    refuse(&why, reason, "%s", sentence);
    for (size_t left = client->unanswered.count; left > 0 && client->unanswered.count > 0; left--)
        settle(client, 0, &why);
}

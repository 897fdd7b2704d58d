#include "client/core/client_class.h"

#include "client/core/client_join.h"
#include "client/core/client_scenes.h"
#include "client/core/client_send.h"
#include "client/core/scene_aliases.h"
#include "common/catalog/scene_open.h"

#include <stdlib.h>

enum { OVERVIEW_RETRY_MS = 1000 };

bool client_is_in_class(const Client *client) {
    return client->class_link.code.text[0] != 0;
}

/* ---- Requests ---- */

static void send_due_requests(Client *client) {
    if (!client_usable_link(client)) return;
    class_requests_write_due(&client->class_link.requests, &client->send_queue.frames);
    client_flush_send_queue(client);
}

static void complete_request(Client *client, const ClassRequest *request, const Error *error) {
    ClassRequest taken = class_requests_take(&client->class_link.requests, request);
    client_emit(client, (Event){EVENT_CLASS_REPLY, .error = error, .number = taken.token,
                                .action = taken.type, .rows = buffer_bytes(&taken.rows)});
    class_request_free(&taken);
}

/* The listener may add requests, which are not failed. */
static void fail_requests(Client *client, bool spares_repeatable, Reason reason,
                          const char *sentence) {
    ClassRequests *requests = &client->class_link.requests;
    uint32_t last_token = client->leaderboards.last_token;
    Error err;
    error_set(&err, reason, "%s", sentence);
    for (size_t i = 0; i < requests->count && requests->items[i].token <= last_token;) {
        ClassRequest *request = &requests->items[i];
        if (spares_repeatable && !request->is_answered &&
            (!request->is_sent || class_request_is_repeatable(request))) {
            request->is_sent = false;
            i++;
        } else {
            complete_request(client, request, request->is_answered ? NULL : &err);
        }
    }
}

/* A profile's classes belong to its first key, so that each of its programs finds them. */
static bool use_first_key(Client *client, Error *err) {
    uint32_t old_run = client->identity.run;
    if (client->join.size > 0 || !identity_use_first_key(&client->identity, err))
        return client->join.size > 0;
    if (client->identity.run != old_run) client_log_in_again(client);
    return true;
}

static bool error_no_classes(Error *err) {
    return error_set(
        err, REASON_VERSION,
        "The server's version of Ferry is too old for classes. Ask the host to upgrade.");
}

static bool check_server(const Client *client, Error *err) {
    return client->tick_rate == 0 || client->server_info.has_classes || error_no_classes(err);
}

uint32_t client_class_request(Client *client, const Message *action, Error *err) {
    ClassLink *link = &client->class_link;
    uint32_t token = ++client->leaderboards.last_token;
    if (!check_server(client, err) || !use_first_key(client, err) ||
        !class_requests_add(&link->requests, token, action, err))
        return 0;
    if (action->type == MSG_ENROL) {
        buffer_clear(&link->enrolment);
        message_write(&link->enrolment, action);
    }
    send_due_requests(client);
    return token;
}

bool client_class_is_asking(const Client *client, MessageType action) {
    return class_requests_find_type(&client->class_link.requests, action) != NULL;
}

static bool write_lesson_scene(const LessonSceneDef *def, Buffer *rows, Error *err) {
    PuzzleId generated;
    const char *given = scene_alias_resolve(def->scene, &generated, err);
    if (!given) return false;
    Message row = {MSG_LESSON_SCENE, .lesson_scene = {.id = bytes_of_text(given)}};
    if (def->is_listed || !scene_is_path(given))
        return (*given && message_write(rows, &row)) ||
               error_set(err, REASON_UNKNOWN_SCENE, "No scene has that id.");
    Scene *scene = client_open_scene_file(given, err);
    if (!scene) return false;
    row.lesson_scene.id = (Bytes){0};
    row.lesson_scene.file = buffer_bytes(&scene->canonical);
    bool is_written = message_write(rows, &row);
    scene_release(scene);
    return is_written || error_out_of_memory(err);
}

uint32_t client_assign(Client *client, const LessonSceneDef *scenes, size_t count, uint32_t due,
                       uint32_t seconds, Error *err) {
    enum { MAX_LESSON_BYTES = MAX_SCENE - 32 };
    Buffer rows = {0};
    bool is_written = true;
    for (size_t i = 0; is_written && i < count; i++)
        is_written =
            write_lesson_scene(&scenes[i], &rows, err) &&
            (rows.size <= MAX_LESSON_BYTES ||
             error_set(err, REASON_TOO_LARGE,
                       "The files of one lesson may have %d KiB in all. Assign fewer at a time.",
                       MAX_SCENE / 1024));
    Message assign = {MSG_ASSIGN, .assign = {due, seconds, buffer_bytes(&rows)}};
    uint32_t token = is_written ? client_class_request(client, &assign, err) : 0;
    buffer_free(&rows);
    return token;
}

/* ---- Entering and leaving ---- */

static void reset_class(Client *client) {
    ClassLink *link = &client->class_link;
    client_leave(client);
    client_class_free(&client->class_state);
    buffer_free(&link->enrolment);
    *link = (ClassLink){.requests = link->requests, .has_lobby = link->has_lobby};
    client->room_list.rooms.count = 0;
}

static void end_class(Client *client) {
    reset_class(client);
    fail_requests(client, false, REASON_NOT_IN_CLASS, "You have left the class.");
}

bool client_enter_class(Client *client, const char *code, Error *err) {
    ClassCode parsed;
    if (!class_code_parse(bytes_of_text(code), &parsed, NULL, err) || !check_server(client, err))
        return false;
    bool was_in_class = client_is_in_class(client);
    if (was_in_class)
        end_class(client);
    else
        reset_class(client);
    if (!use_first_key(client, err)) return false;
    client->class_link.code = parsed;
    if (!was_in_class && client_usable_link(client)) {
        message_write(&client->send_queue.frames,
                      &(Message){MSG_ENTER_CLASS, .enter_class = {bytes_of_text(parsed.text)}});
        client_flush_send_queue(client);
    } else if (server_connection_link(&client->connection)) {
        client_log_in_again(client);
    }
    return true;
}

void client_leave_class(Client *client) {
    if (!client_is_in_class(client)) return;
    client_leave(client);
    client->class_link.has_lobby = true;
    if (server_connection_link(&client->connection)) client_log_in_again(client);
    end_class(client);
}

bool client_class_on_goodbye(Client *client, const Error *err) {
    bool is_about_code = error_is(err, REASON_WRONG_CODE) || error_is(err, REASON_SIGNED_OUT) ||
                         (error_is(err, REASON_RATE_LIMITED) && !client->class_state.has_status);
    if (!is_about_code || !client_is_in_class(client) || !client->class_link.has_lobby)
        return false;
    client->phase = CLIENT_CONNECTING;
    end_class(client);
    client_emit(client, (Event){EVENT_CLASS_LEFT, .error = err});
    return true;
}

bool client_class_on_welcome(Client *client, Error *err) {
    ClassLink *link = &client->class_link;
    if (!client->server_info.has_classes) {
        error_no_classes(err);
        fail_requests(client, false, REASON_VERSION, err->message);
        return !client_is_in_class(client);
    }
    link->is_overview_stale = true;
    link->awaits_status = client->has_nodes && client_is_in_class(client);
    link->must_enrol_again = link->enrolment.size > 0 && !client_class_is_asking(client, MSG_ENROL);
    fail_requests(client, true, REASON_INTERRUPTED,
                  "The connection was lost, and that may not have been done.");
    send_due_requests(client);
    return true;
}

void client_class_on_redirect(Client *client) {
    ClassRequests *requests = &client->class_link.requests;
    for (size_t i = 0; i < requests->count; i++)
        if (!requests->items[i].is_answered) requests->items[i].is_sent = false;
}

void client_class_stop(Client *client) {
    client_class_free(&client->class_state);
    class_requests_free(&client->class_link.requests);
    buffer_free(&client->class_link.enrolment);
    free(client->class_listing.items);
    client->class_listing = (ClassListing){0};
    client->class_link = (ClassLink){0};
}

/* ---- Following the teacher ---- */

static void join_game(Client *client, uint32_t pupil, uint32_t assignment) {
    client_join(client, &(JoinDef){.assignment = assignment, .pupil = pupil}, &(Error){0});
}

/* Returns whether the client is watching a board that the teacher shows. */
static bool follow_shown_board(Client *client) {
    const ClassStatus *status = &client->class_state.status;
    ClassLink *link = &client->class_link;
    ClassGameId joined = client->class_game;
    uint32_t shown =
        status->is_replay_shown || status->shown_pupil == status->you ? 0 : status->shown_pupil;
    if (shown && joined.pupil == shown && joined.assignment == status->shown_assignment)
        return true;
    if (shown && client->follows_teacher) {
        if (!joined.pupil) link->interrupted_assignment = joined.assignment;
        join_game(client, shown, status->shown_assignment);
        return true;
    }
    if (!joined.pupil) return false;
    client_leave(client);
    if (link->interrupted_assignment) join_game(client, 0, link->interrupted_assignment);
    link->interrupted_assignment = 0;
    return false;
}

/* A pupil is taken into a round once, when it begins or when they arrive, and out of it at its end.
 */
static void follow_round(Client *client, bool is_watching) {
    const ClientClass *state = &client->class_state;
    ClassLink *link = &client->class_link;
    uint32_t running = state->status.is_round_running ? state->status.round : 0,
             ended = link->followed_round;
    if (running == ended) return;
    link->followed_round = running;
    uint32_t own = is_watching ? link->interrupted_assignment : client->class_game.assignment,
             wanted = own == ended ? 0 : own;
    if (running && !client_class_has_won_round(state)) wanted = running;
    if (is_watching)
        link->interrupted_assignment = wanted;
    else if (wanted && wanted != own)
        join_game(client, 0, wanted);
    else if (wanted != own)
        client_leave(client);
}

static void follow_teacher(Client *client) {
    if (client->class_state.status.role != CLASS_PUPIL || !client->class_state.has_overview) return;
    bool is_watching = follow_shown_board(client);
    if (client->follows_teacher) follow_round(client, is_watching);
}

/* ---- Receiving ---- */

static bool is_overview_due(const Client *client) {
    const ClassLink *link = &client->class_link;
    const ClientClass *state = &client->class_state;
    return state->has_status && state->status.role >= CLASS_PUPIL &&
           (link->is_overview_stale || link->overview_revision != state->status.revision);
}

void client_class_update(Client *client) {
    ClassLink *link = &client->class_link;
    if (!is_overview_due(client) || os_now_ms() < link->overview_retry_ms ||
        client_class_is_asking(client, MSG_ASK_CLASS))
        return;
    link->is_overview_stale = false;
    link->overview_revision = client->class_state.status.revision;
    client_class_request(client, &(Message){.type = MSG_ASK_CLASS}, &(Error){0});
}

static void on_status(Client *client, const Message *message) {
    ClassLink *link = &client->class_link;
    link->is_visitor = message->class_status.role == CLASS_VISITOR;
    link->awaits_status = false;
    /* Someone who waits has only the class's code, so each new login makes them a visitor at first.
     */
    if (message->class_status.role == CLASS_VISITOR && link->must_enrol_again) {
        Bytes frame = buffer_bytes(&link->enrolment);
        Message enrol;
        link->must_enrol_again = false;
        if (message_read(&frame, &enrol) &&
            class_requests_add(&link->requests, ++client->leaderboards.last_token, &enrol,
                               &(Error){0}))
            send_due_requests(client);
        return;
    }
    /* The server held back an `ask_class` that followed the code, so its reply will be current. */
    if (!client->class_state.has_status && client_class_is_asking(client, MSG_ASK_CLASS)) {
        link->is_overview_stale = false;
        link->overview_revision = message->class_status.revision;
    }
    client_class_set_status(&client->class_state, message, os_now_ms());
    const ClassStatus *status = &client->class_state.status;
    if (status->your_code.text[0]) link->code = status->your_code;
    if (status->role >= CLASS_PUPIL) buffer_free(&link->enrolment);
    client_class_update(client);
    follow_teacher(client);
    client_emit(client, (Event){.type = EVENT_CLASS});
}

static bool store_reply(Client *client, const ClassRequest *request) {
    ClientClass *state = &client->class_state;
    Bytes rows = buffer_bytes(&request->rows);
    switch (request->type) {
    case MSG_ASK_CLASSES:
        return class_listing_read(&client->class_listing, rows);
    case MSG_ASK_CLASS:
        return client_class_read_overview(state, rows);
    case MSG_ASK_MARKS:
        return client_class_read_marks(state, rows);
    case MSG_ASK_LIVE:
        return client_class_read_live(state, rows);
    default:
        return true;
    }
}

/* The listener may add or remove requests, so the search starts again after each one. */
static void report_answered(Client *client) {
    ClassRequests *requests = &client->class_link.requests;
    for (size_t i = 0; i < requests->count && !client_class_is_asking(client, MSG_ASK_CLASS);) {
        if (!requests->items[i++].is_answered) continue;
        complete_request(client, &requests->items[i - 1], NULL);
        i = 0;
    }
}

static void note_failure(Client *client, MessageType action) {
    ClassLink *link = &client->class_link;
    if (action == MSG_ASK_CLASS) {
        link->is_overview_stale = true;
        link->overview_retry_ms = os_now_ms() + OVERVIEW_RETRY_MS;
    }
    /* Someone whose request was turned away while they were offline cannot always ask again. */
    if (action == MSG_ENROL && link->is_visitor) {
        buffer_free(&link->enrolment);
        client->class_state.status.role = CLASS_VISITOR;
    }
}

static void on_reply(Client *client, ClassRequest *request, const Message *reply) {
    Error err = {0};
    if (reply->type == MSG_DECLINED)
        err = error_from_wire(reply->declined.reason, reply->declined.message);
    else if (class_request_add_page(request, reply, &err) && !request->is_sent)
        return;
    else if (!err.reason[0] && !store_reply(client, request))
        error_set(&err, REASON_MALFORMED, "The server's answer about the class makes no sense.");
    bool has_failed = reply->type == MSG_DECLINED || err.reason[0],
         is_overview = request->type == MSG_ASK_CLASS;
    if (has_failed) note_failure(client, request->type);
    request->is_answered = true;
    if (has_failed || is_overview) complete_request(client, request, has_failed ? &err : NULL);
    if (is_overview && !has_failed && client_is_in_class(client)) {
        follow_teacher(client);
        client_emit(client, (Event){.type = EVENT_CLASS});
    }
    client_class_update(client);
    report_answered(client);
}

bool client_on_class_message(Client *client, const Message *message) {
    if (message->type == MSG_CLASS_REPLY || message->type == MSG_DECLINED) {
        uint32_t token =
            message->type == MSG_DECLINED ? message->declined.token : message->class_reply.token;
        ClassRequest *request = class_requests_find(&client->class_link.requests, token);
        if (request && !request->is_answered) on_reply(client, request, message);
        send_due_requests(client);
        return request || message->type == MSG_CLASS_REPLY;
    }
    if (!client_is_in_class(client))
        return message->type == MSG_CLASS_STATUS || message->type == MSG_MARK;
    if (message->type == MSG_CLASS_STATUS) {
        on_status(client, message);
    } else if (message->type == MSG_MARK) {
        client_class_put_mark(&client->class_state, mark_from_message(message));
        client_emit(client, (Event){EVENT_MARK, .number = message->mark.assignment});
    } else if (message->type == MSG_CHAT) {
        client_emit(client,
                    (Event){EVENT_CHAT, .name = message->chat.name, .text = message->chat.text});
    } else {
        return false;
    }
    return true;
}

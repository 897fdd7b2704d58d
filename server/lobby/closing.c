#include "server/lobby/closing.h"

#include "common/json/parse.h"
#include "server/base/log.h"
#include "server/fleet/claims.h"
#include "server/lobby/hosts.h"
#include "server/lobby/rooms.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/commands/moderation.h"

#include <stdlib.h>
#include <string.h>

/* A room may move to another node between the question and the claim. */
enum { MAX_TIMES_ASKED = 3 };

/* ---- On this node ---- */

/* Returns false if the room is not on this node. */
static bool close_here(Server *server, Closing *closing) {
    const RoomSummary *stored = stored_rooms_find(server, closing->name.folded_hash);
    Room *room = stored ? NULL : rooms_find(server, &closing->name);
    if (!stored && !room) return false;
    if (!closing->includes_alone && (stored ? stored->is_alone : room->saved.is_alone)) {
        closing->stage = CLOSING_NOTHING;
        return true;
    }
    closing->stage = CLOSED_HERE;
    closing->name = stored ? room_summary_name(stored) : room->saved.name;
    if (stored) {
        stored_rooms_close(server, stored);
        return true;
    }
    closing->member_count = room->members.count;
    Error err;
    error_set(&err, REASON_ROOM_CLOSED, "The host has closed the room \"%s\"%s%s",
              room->saved.name.text, closing->reason_text[0] ? ": " : ".", closing->reason_text);
    room->is_closed = true;
    while (room->members.count > 0)
        moderation_remove_member(room->members.items[room->members.count - 1], &err,
                                 &server->pending_kicks, server->now_ms);
    return true;
}

void closing_run_task(Server *server, NodeTask task, cJSON *answer) {
    Closing closing = {name_from_text(task.operand), task.reason_text,
                       .includes_alone = strcmp(task.name, TASK_CLOSE) == 0};
    if (!close_here(server, &closing)) return;
    cJSON_AddStringToObject(answer, "name", closing.name.text);
    if (closing.stage == CLOSED_HERE)
        cJSON_AddNumberToObject(answer, "affected", (double)closing.member_count);
}

/* ---- Anywhere in the fleet. Each function returns true if the Closing has ended. ---- */

static bool end_without_room(const Closing *closing, Error *err) {
    error_set(err, REASON_NO_SUCH_ROOM, "There is no room called \"%s\".", closing->name.text);
    return true;
}

static bool end_out_of_reach(const Closing *closing, Error *err) {
    Buffer cause = {0};
    if (!fleet_question_explain(&closing->question, &cause))
        buffer_append_text(&cause, "It is moving between nodes, or the database is failing");
    error_set(err, REASON_STORAGE, "The room \"%s\" may still be open. %s. Try again soon.",
              closing->name.text, buffer_text(&cause));
    buffer_free(&cause);
    return true;
}

static bool ask_nodes(Server *server, Closing *closing, Error *err) {
    if (close_here(server, closing))
        return closing->stage == CLOSED_HERE || end_without_room(closing, err);
    if (!fleet_is_on(&server->fleet)) return end_without_room(closing, err);
    if (closing->times_asked++ == MAX_TIMES_ASKED || closing->question.silent.count > 0)
        return end_out_of_reach(closing, err);
    NodeTask task = {closing->includes_alone ? TASK_CLOSE : TASK_CLOSE_LISTED, closing->name.text,
                     closing->reason_text};
    fleet_ask(&server->messages, &closing->question, task, server->now_ms);
    closing->stage = CLOSING_ASKING;
    return false;
}

/* It outlives its Closing if the server stops. */
struct PendingClaim {
    Server *server;
    Closing *closing; /* NULL once that has been freed */
};

/* The room is closed at once, since a claim that nothing uses is soon released. */
static void finish_claim(void *context, size_t chosen, const Error *failure) {
    struct PendingClaim claim = *(struct PendingClaim *)context;
    Closing *closing = claim.closing;
    free(context);
    if (!closing) return;
    closing->claim = NULL;
    if (close_here(claim.server, closing)) return;
    closing->stage = !failure && chosen == 0 ? CLOSING_NOTHING : CLOSING_NEW;
}

static bool claim_stored_room(Server *server, Closing *closing, Error *err) {
    if (closing->question.err.reason[0] || fleet_is_draining(&server->fleet))
        return end_out_of_reach(closing, err);
    struct PendingClaim *claim = malloc(sizeof *claim);
    RoomChoice choice = {ROOM_NAMED, .name_hash = closing->name.folded_hash};
    if (!claim || !claims_take_rooms(&server->fleet, choice, finish_claim, claim)) {
        free(claim);
        return !error_out_of_memory(err);
    }
    *claim = (struct PendingClaim){server, closing};
    closing->claim = claim;
    closing->stage = CLOSING_CLAIMING;
    return false;
}

static bool read_answers(Server *server, Closing *closing, Error *err) {
    const cJSON *answer;
    cJSON_ArrayForEach(answer, closing->question.answers) {
        const cJSON *affected = cJSON_GetObjectItemCaseSensitive(answer, "affected");
        if (!json_text_of(answer, "name")[0]) continue;
        if (!affected) return end_without_room(closing, err);
        closing->stage = CLOSED_ELSEWHERE;
        closing->name = name_from_text(json_text_of(answer, "name"));
        closing->member_count = (size_t)affected->valueint;
        closing->is_stored = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(answer, "stored"));
        return true;
    }
    return fleet_question_is_done(&closing->question, server->now_ms) &&
           claim_stored_room(server, closing, err);
}

bool closing_advance(Server *server, Closing *closing, Error *err) {
    if (closing->stage == CLOSING_NEW) return ask_nodes(server, closing, err);
    if (closing->stage == CLOSING_ASKING) return read_answers(server, closing, err);
    if (closing->stage == CLOSING_NOTHING) return end_without_room(closing, err);
    return closing->stage != CLOSING_CLAIMING;
}

void closing_free(Server *server, Closing *closing) {
    if (closing->claim) closing->claim->closing = NULL;
    fleet_question_free(&server->messages, &closing->question);
}

/* ---- For a host's client ---- */

/* It retains its session. */
struct CloseRequest {
    Session *session;
    uint32_t token;
    Closing closing;
    bool has_ended;
    Error err;
};

static void advance_request(Server *server, struct CloseRequest *request) {
    const Closing *closing = &request->closing;
    if (request->has_ended) return;
    request->has_ended = closing_advance(server, &request->closing, &request->err);
    if (request->has_ended && !request->err.reason[0])
        log_rate_limited(LOG_INFO, "key %s closed the room \"%s\", with %zu in it",
                         key_fingerprint(&request->session->key).text, closing->name.text,
                         closing->member_count);
}

static bool begin_request(Server *server, Session *session, const Message *message, Error *err) {
    Name name;
    if (!hosts_may_close_rooms(server, &session->key))
        return error_set(err, REASON_NOT_ALLOWED, "Only the server's host can close a room.");
    if (session->pending_queries >= MAX_QUERIES)
        return error_set(err, REASON_BUSY, "Wait: the server is still closing the other rooms.");
    if (!name_parse(message->close_room.room, "A room's name", &name, err)) return false;
    struct CloseRequest *request = malloc(sizeof *request);
    if (!request || !LIST_PUSH(server->close_requests, request)) {
        free(request);
        return error_out_of_memory(err);
    }
    *request = (struct CloseRequest){session, message->close_room.token,
                                     .closing = {name, .reason_text = ""}};
    session->pending_queries++;
    session->refcount++;
    advance_request(server, request);
    return true;
}

void closing_on_request(Server *server, Session *session, const Message *request,
                        bool within_limit) {
    Error err;
    if (!(within_limit ? begin_request(server, session, request, &err) : rate_limit_error(&err)))
        session_decline(session, request->close_room.token, &err);
}

static bool deletes_room(const CommitGroup *group, uint64_t name_hash) {
    for (size_t i = 0; i < group->deleted.count; i++)
        if (group->deleted.items[i].name.folded_hash == name_hash) return true;
    return false;
}

static bool is_deleted(const Server *server, uint64_t name_hash) {
    for (size_t i = 0; i < server->rooms.count; i++)
        if (server->rooms.items[i]->is_closed &&
            server->rooms.items[i]->saved.name.folded_hash == name_hash)
            return false;
    return !deletes_room(&server->commits.waiting, name_hash) &&
           !deletes_room(&server->commits.writing, name_hash);
}

/* Returns false while the reply has to wait. */
static bool reply(const Server *server, struct CloseRequest *request) {
    const Closing *closing = &request->closing;
    bool is_here = closing->stage == CLOSED_HERE;
    if (is_here ? is_deleted(server, closing->name.folded_hash) : closing->is_stored) {
        session_send(request->session,
                     &(Message){MSG_CLOSE_REPLY, .close_reply = {request->token}});
        return true;
    }
    if (is_here && !server_storage_is_failing(server)) return false;
    if (!request->err.reason[0])
        error_set(&request->err, REASON_STORAGE,
                  "The room is closed, but the server could not store that. It may come back "
                  "if the server restarts.");
    session_decline(request->session, request->token, &request->err);
    return true;
}

static void remove_request(Server *server, size_t index) {
    struct CloseRequest *request = server->close_requests.items[index];
    request->session->pending_queries--;
    request->session->refcount--;
    closing_free(server, &request->closing);
    free(request);
    LIST_REMOVE(server->close_requests, index);
}

void closing_poll(Server *server) {
    for (size_t i = server->close_requests.count; i-- > 0;) {
        struct CloseRequest *request = server->close_requests.items[i];
        advance_request(server, request);
        if (request->has_ended && reply(server, request)) remove_request(server, i);
    }
}

void closing_free_requests(Server *server) {
    while (server->close_requests.count > 0) remove_request(server, 0);
    free(server->close_requests.items);
}

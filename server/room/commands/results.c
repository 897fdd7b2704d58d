/* The `tally` command, which exports a race's results. It reads the stored rounds off the tick, and
 * then adds those that the database does not have yet. */
#include "server/base/limits.h"
#include "server/room/commands/handlers.h"

#include <stdlib.h>
#include <time.h>

/* It retains the session. The room may be gone by the time that it finishes. */
typedef struct {
    ResultRequest request; /* first, so that a ResultRequest pointer can be cast to Tally */
    Session *session;
    uint32_t number, instance_count;
    bool is_paged;
} Tally;

static PendingReply *find_reply(const Tally *tally) {
    const Member *member = tally->session->member;
    for (size_t i = 0; member && i < member->room->outbox.replies.count; i++) {
        PendingReply *reply = &member->room->outbox.replies.items[i];
        if (reply->session == tally->session && reply->number == tally->number &&
            reply->instance_count == tally->instance_count && !reply->resolved_batch)
            return reply;
    }
    return NULL;
}

static void add_if_readable(const Round *round, ResultRequest *request) {
    if (request->room_uid || keys_equal(&request->key, &round->maker) ||
        keys_equal(&request->key, &round->permanent_owner) ||
        keys_equal(&request->key, &round->starter))
        round_write_rows(round, 0, &request->rows);
}

/* Requests finish in order with commits, so no round is both among these and among those read. */
static void add_unstored_rounds(const Room *room, ResultRequest *request) {
    for (size_t i = 0; i < room->unstored_rounds.count; i++)
        add_if_readable(&room->unstored_rounds.items[i], request);
    if (room->saved.race->phase != PHASE_RUNNING) return;
    Round running;
    request->rows.failed |= !round_of_race(&room->saved, (uint32_t)time(NULL), &running);
    add_if_readable(&running, request);
    free(running.racers.items);
}

static bool write_page(const Room *room, Tally *tally, Buffer *payload, Error *err) {
    ResultRequest *request = &tally->request;
    if (request->err.reason[0])
        return error_set(err, REASON_STORAGE, "The server cannot read the results, as %s.",
                         request->err.message);
    if (!request->has_more) add_unstored_rounds(room, request);
    if ((request->has_more && !tally->is_paged) || request->rows.size > MAX_SCENE)
        return error_set(err, REASON_TOO_LARGE,
                         "These results are more than your program can take at once. They are "
                         "safe. Upgrade Ferry to export them.");
    Message page = {MSG_RESULTS, .results = {buffer_bytes(&request->rows),
                                             request->has_more ? request->after : 0}};
    return (!request->rows.failed && message_write(payload, &page)) || error_out_of_memory(err);
}

static void finish_tally(ResultRequest *request) {
    Tally *tally = (Tally *)request;
    Session *session = tally->session;
    PendingReply *reply = find_reply(tally);
    if (reply) {
        Room *room = session->member->room;
        Error err;
        bool is_written = write_page(room, tally, &reply->payload, &err);
        outbox_resolve_reply(&room->outbox, reply, is_written ? NULL : &err);
        /* It may report a round that is being stored, so it fails if that does. */
        reply->received_batch = reply->resolved_batch;
        rate_limit_charge_output(&session->rate_limit, request->rows.size, room->rate_clock_ms);
    }
    session->pending_queries--;
    session->refcount--;
    buffer_free(&request->rows);
    free(tally);
}

bool on_ask_results(RoomCommand *cmd) {
    if (!require_race(cmd) || !require_owner(cmd, "export the results")) return false;
    const Room *room = cmd->room;
    Session *session = cmd->member->session;
    if (session->pending_queries >= MAX_QUERIES + COMMAND_WINDOW)
        return error_set(&cmd->err, REASON_BUSY,
                         "Wait: the server has yet to answer your other questions.");
    Tally *tally = malloc(sizeof *tally);
    if (!tally) return error_out_of_memory(&cmd->err);
    bool is_paged = cmd->action->tally.paged;
    bool is_permanent = keys_equal(&session->key, &room->saved.permanent_owner);
    *tally = (Tally){{.type = RESULTS_READ,
                      .uptime_s = room->services.commits->uptime_s,
                      .key = session->key,
                      .has_room = true,
                      .room_hash = room->saved.name.folded_hash,
                      .room_uid = is_permanent ? room->saved.uid : 0,
                      .after = cmd->action->tally.after,
                      .max_bytes = is_paged ? RESULT_PAGE_BYTES : MAX_SCENE,
                      .finish = finish_tally},
                     session,
                     cmd->reply->number,
                     cmd->reply->instance_count,
                     is_paged};
    session->pending_queries++;
    session->refcount++;
    command_defer(cmd, UNTIL_READ);
    room->services.store->request_results(room->services.store->context, &tally->request);
    return true;
}

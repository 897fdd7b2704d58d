#include "server/lobby/results.h"

#include "server/base/limits.h"
#include "server/base/log.h"

#include <stdlib.h>

enum { SWEEP_EVERY_S = 3600, MEASURE_EVERY_S = 5 };

typedef struct {
    ResultRequest request; /* first, so that a ResultRequest pointer can be cast to Query */
    Server *server;
    Session *session; /* NULL for the sweep */
    uint32_t token;
} Query;

static void submit(Query *query) {
    const Store *store = &query->server->store;
    query->request.uptime_s = query->server->commits.uptime_s;
    store->request_results(store->context, &query->request);
}

static void answer(const Query *query) {
    const ResultRequest *request = &query->request;
    Session *session = query->session;
    bool is_read = request->type == RESULTS_READ;
    if (request->err.reason[0]) {
        Error err;
        error_set(&err, REASON_STORAGE, "The server cannot %s the results, as %s.",
                  is_read ? "read" : "delete", request->err.message);
        session_decline(session, query->token, &err);
    } else if (is_read) {
        session_send(session, &(Message){MSG_RESULT_PAGE,
                                         .result_page = {query->token, buffer_bytes(&request->rows),
                                                         request->has_more ? request->after : 0}});
    } else {
        log_rate_limited(LOG_INFO, "key %s deleted %u rows of results",
                         key_fingerprint(&request->key).text, request->deleted_rows);
        session_send(session, &(Message){MSG_RESULTS_DELETED,
                                         .results_deleted = {query->token, request->deleted_rows}});
    }
    rate_limit_charge_output(&session->rate_limit, request->rows.size,
                             query->server->rate_clock_ms);
    session->pending_queries--;
    session->refcount--;
}

static void finish(ResultRequest *request) {
    Query *query = (Query *)request;
    if (request->type != RESULTS_READ && !request->err.reason[0]) {
        ResultUsage *usage = &query->server->commits.result_usage;
        free(usage->items);
        *usage = request->usage;
        request->usage = (ResultUsage){0};
        if (request->has_more) {
            submit(query);
            return;
        }
    }
    if (query->session) answer(query);
    buffer_free(&request->rows);
    free(request->usage.items);
    free(query);
}

static bool prepare(const Session *session, Bytes room, ResultRequest *request, Error *err) {
    if (session->pending_queries >= MAX_QUERIES)
        return error_set(err, REASON_BUSY,
                         "Wait: the server has yet to answer your other questions.");
    Name name = {0};
    request->has_room = room.size > 0;
    if (request->has_room && !name_parse(room, "A room's name", &name, err)) return false;
    request->room_hash = name.folded_hash;
    return true;
}

void results_answer_query(Server *server, Session *session, const Message *message,
                          bool within_limit) {
    bool is_read = message->type == MSG_ASK_RESULT_PAGE;
    Query draft = {{.type = is_read ? RESULTS_READ : RESULTS_DELETE,
                    .key = session->key,
                    .after = is_read ? message->ask_results.after : 0,
                    .max_bytes = RESULT_PAGE_BYTES,
                    .finish = finish},
                   server,
                   session,
                   is_read ? message->ask_results.token : message->delete_results.token};
    Bytes room = is_read ? message->ask_results.room : message->delete_results.room;
    Error err;
    bool is_ready =
        within_limit ? prepare(session, room, &draft.request, &err) : rate_limit_error(&err);
    Query *query = is_ready ? malloc(sizeof *query) : NULL;
    if (!query) {
        if (is_ready) error_out_of_memory(&err);
        session_decline(session, draft.token, &err);
        return;
    }
    *query = draft;
    session->pending_queries++;
    session->refcount++;
    submit(query);
}

static void submit_own(Server *server, ResultRequestType type) {
    Query *query = malloc(sizeof *query);
    if (!query) return;
    *query = (Query){{.type = type, .finish = finish}, .server = server};
    submit(query);
}

void results_sweep(Server *server) {
    uint64_t uptime_s = server->commits.uptime_s;
    /* Other nodes add and delete rounds too. */
    if (server->fleet.is_reachable && uptime_s >= server->next_result_measure_s) {
        server->next_result_measure_s = uptime_s + MEASURE_EVERY_S;
        submit_own(server, RESULTS_MEASURE);
    }
    if (server->commits.result_usage.count == 0 || uptime_s < server->next_result_sweep_s) return;
    server->next_result_sweep_s = uptime_s + SWEEP_EVERY_S;
    submit_own(server, RESULTS_EXPIRE);
}

#include "server/leaderboard/leaderboard.h"

#include "common/kinds/crossing/generator/daily.h"
#include "common/text/unicode.h"
#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/room/state/room.h"

#include <stdlib.h>
#include <string.h>

const Retention default_retention = {.replay_bytes = {.per_address = 128 << 20, .total = 1 << 30},
                                     .solved_marks = {.per_address = 100000, .total = 1000000},
                                     .unused_days = KEPT_DAYS};

enum {
    RETRY_MS = 60 * 1000,
    /* How long a query waits for a scene's records to be carried over. Most need far less. */
    MAX_WAIT_MS = 3000,
};

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to Sweep */
    LeaderboardService *service;
    SceneList listed; /* retained */
    Date today;
} Sweep;

typedef struct LeaderboardQuery {
    DbJob job; /* first, so that a DbJob pointer can be cast to Query */
    LeaderboardService *service;
    Session *session;
    uint32_t token;
    char id[MAX_TYPED + 1]; /* of the replay, or of the scene if that is known */
    uint32_t piece;
    bool is_listed; /* `id` is a listed scene's, so `request.id` is not needed. */
    LeaderboardRequest request;
    uint64_t deadline_ms;   /* After this, it is answered without waiting for checks. */
    uint32_t saved_batches; /* the CarryOver's, when the query was submitted */
    Message answer;         /* points into `data` */
    Buffer data;
} Query;

/* ---- Sweeping ---- */

static bool run_sweep(DbJob *job, Db *db) {
    Sweep *sweep = (Sweep *)job;
    OpenLeaderboards *open = &sweep->service->open;
    if (!open_leaderboards_set(open, &sweep->listed, sweep->today))
        return error_set(&job->err, REASON_STORAGE, "out of memory");
    return db_sweep_leaderboards(db, open, &default_retention, &job->err);
}

static void destroy_sweep(Sweep *sweep) {
    for (size_t i = 0; i < sweep->listed.count; i++) scene_release(sweep->listed.items[i]);
    free(sweep->listed.items);
    free(sweep);
}

static void retry_later(LeaderboardService *service) {
    service->retry_ms = *service->rate_clock_ms + RETRY_MS;
}

static void finish_sweep(DbJob *job) {
    if (!job->succeeded) {
        log_line(LOG_WARNING, "the leaderboards will be updated later, as %s", job->err.message);
        retry_later(((Sweep *)job)->service);
    }
    destroy_sweep((Sweep *)job);
}

static void sweep_if_due(LeaderboardService *service) {
    const Catalog *catalog = service->catalog;
    bool is_retry_due = service->retry_ms && *service->rate_clock_ms >= service->retry_ms;
    if (!is_retry_due && service->today == catalog->today && service->revision == catalog->revision)
        return;
    Sweep *sweep = malloc(sizeof *sweep);
    if (!sweep) return;
    /* A sweep may have nothing to write, so its success does not show that the disk is healthy. */
    *sweep = (Sweep){{run_sweep, finish_sweep, .writes = false}, service, .today = catalog->today};
    for (size_t i = 0; i < catalog->scenes.count; i++) {
        if (!LIST_PUSH(sweep->listed, catalog->scenes.items[i])) {
            destroy_sweep(sweep);
            return;
        }
        scene_retain(catalog->scenes.items[i]);
    }
    service->today = catalog->today;
    service->revision = catalog->revision;
    service->retry_ms = 0;
    db_submit(service->db, &sweep->job);
}

/* ---- Queries ---- */

static uint64_t now_ms(void) {
    return uv_hrtime() / 1000000;
}

static void decline(const Query *query, const Error *err) {
    session_decline(query->session, query->token, err);
}

static bool check_answer(const Query *query, Error *err) {
    if (!query->job.succeeded)
        return error_set(err, REASON_STORAGE, "The server cannot read its records, as %s.",
                         query->job.err.message);
    return query->answer.type != MSG_REPLAY_PIECE || query->answer.replay_piece.size > 0 ||
           error_set(err, REASON_NO_SUCH_REPLAY, "This server has no replay \"%s\".", query->id);
}

static void destroy_query(Query *query) {
    buffer_free(&query->data);
    free(query);
}

/* A leaderboard would look empty to the first person who asks after its scene has changed. */
static bool should_wait(const Query *query) {
    return query->job.succeeded && query->answer.type == MSG_LEADERBOARD &&
           query->answer.leaderboard.unchecked > 0 && now_ms() < query->deadline_ms;
}

static void finish_query(DbJob *job) {
    Query *query = (Query *)job;
    if (should_wait(query) && LIST_PUSH(query->service->waiting, query)) return;
    Session *session = query->session;
    Error err;
    if (check_answer(query, &err))
        session_send(session, &query->answer);
    else
        decline(query, &err);
    rate_limit_charge_output(&session->rate_limit, query->data.size,
                             *query->service->rate_clock_ms);
    session->pending_queries--;
    session->refcount--;
    destroy_query(query);
}

static void run_query(Query *query) {
    buffer_clear(&query->data);
    query->saved_batches = query->service->carry_over.saved_batches;
    db_submit(query->service->db, &query->job);
}

static void repeat_waiting_queries(LeaderboardService *service) {
    size_t kept = 0;
    for (size_t i = 0; i < service->waiting.count; i++) {
        Query *query = service->waiting.items[i];
        if (query->saved_batches != service->carry_over.saved_batches || !should_wait(query))
            run_query(query);
        else
            service->waiting.items[kept++] = query;
    }
    service->waiting.count = kept;
}

static bool read_leaderboard(DbJob *job, Db *db) {
    Query *query = (Query *)job;
    OpenLeaderboards *open = &query->service->open;
    LeaderboardRequest request = query->request;
    request.open = query->is_listed ? open_leaderboards_find_listed(open, query->id)
                   : request.daily  ? open_leaderboards_find_daily(open, request.daily)
                                    : open_leaderboards_find(open, query->id, &request.id);
    LeaderboardSummary summary;
    bool succeeded = db_read_leaderboard(db, &request, &query->data, &summary, &job->err);
    /* Another node may have queued them. */
    if (summary.unchecked > 0) open->needs_checks = true;
    query->answer = (Message){MSG_LEADERBOARD, .leaderboard = {.token = query->token,
                                                               .open = summary.is_open,
                                                               .rows = buffer_bytes(&query->data),
                                                               .earlier = summary.earlier_versions,
                                                               .unchecked = summary.unchecked}};
    return succeeded;
}

static bool is_listed(const Catalog *catalog, const Scene *scene) {
    for (size_t i = 0; i < catalog->scenes.count; i++)
        if (catalog->scenes.items[i] == scene) return true;
    return false;
}

static bool identify_by_scene_id(Query *query, Bytes id, Error *err) {
    const Catalog *catalog = query->service->catalog;
    /* Generating a daily puzzle would delay the tick, so the database thread does that. */
    text_copy_folded(query->id, sizeof query->id, id);
    query->request.daily = daily_date(query->id, catalog->today);
    if (query->request.daily) return true;
    Scene *scene = catalog_open(catalog, id, err);
    if (!scene) return false;
    /* Any other scene is a generated puzzle, which is small enough to hash during a tick. */
    query->is_listed = is_listed(catalog, scene);
    if (!query->is_listed) query->request.id = leaderboard_id_of(scene);
    text_copy(query->id, sizeof query->id, scene->id);
    scene_release(scene);
    return true;
}

/* A client names a leaderboard by a scene's digests, by a scene's id, or by being in a room. */
static bool identify_leaderboard(Query *query, const Message *message, Error *err) {
    Bytes file = message->ask_leaderboard.digest, play = message->ask_leaderboard.play;
    if (file.size > 0) memcpy(query->request.id.file.bytes, file.data, file.size);
    if (play.size > 0) memcpy(query->request.id.play.bytes, play.data, play.size);
    if (file.size > 0 || play.size > 0) return true;
    if (message->ask_leaderboard.scene.size > 0)
        return identify_by_scene_id(query, message->ask_leaderboard.scene, err);
    const Member *member = query->session->member;
    if (!member) return error_set(err, REASON_NOT_IN_ROOM, "Name a scene, or join a room first.");
    query->request.id = *room_leaderboard_id(member->room);
    text_copy(query->id, sizeof query->id, member->room->saved.scene->id);
    return true;
}

static bool prepare_query(Query *query, const Message *message, Error *err) {
    if (!query->service->db) return error_set(err, REASON_STORAGE, "This server keeps no records.");
    /* The scenes may have been reloaded since the last tick. */
    sweep_if_due(query->service);
    if (query->session->pending_queries >= MAX_QUERIES)
        return error_set(err, REASON_BUSY,
                         "Wait: the server has yet to answer your other questions.");
    return message->type != MSG_ASK_LEADERBOARD || identify_leaderboard(query, message, err);
}

/* Copies `draft` to the heap and submits it, or else declines it. */
static void submit_query(Query *draft, const Message *message, bool within_limit) {
    Error err;
    bool is_ready = within_limit ? prepare_query(draft, message, &err) : rate_limit_error(&err);
    Query *query = is_ready ? malloc(sizeof *query) : NULL;
    if (!query) {
        if (is_ready) error_out_of_memory(&err);
        decline(draft, &err);
        return;
    }
    *query = *draft;
    query->job.finish = finish_query;
    query->request.key = query->session->key;
    query->deadline_ms = now_ms() + MAX_WAIT_MS;
    query->session->pending_queries++;
    query->session->refcount++;
    run_query(query);
}

void on_ask_leaderboard(LeaderboardService *service, Session *session, const Message *message,
                        bool within_limit) {
    Query query = {
        {.run = read_leaderboard}, service, session, .token = message->ask_leaderboard.token};
    query.request.earlier = message->ask_leaderboard.earlier;
    submit_query(&query, message, within_limit);
}

static bool read_bests(DbJob *job, Db *db) {
    Query *query = (Query *)job;
    /* The marks can be read even while the disk takes no changes. */
    db_renew_solved_marks(db, &query->request.key, &(Error){0});
    bool succeeded =
        db_read_bests(db, &query->service->open, &query->request.key, &query->data, &job->err);
    query->answer = (Message){MSG_BESTS, .bests = {query->token, buffer_bytes(&query->data)}};
    return succeeded;
}

void on_ask_bests(LeaderboardService *service, Session *session, const Message *message,
                  bool within_limit) {
    Query query = {{.run = read_bests}, service, session, .token = message->ask_bests.token};
    submit_query(&query, message, within_limit);
}

static bool read_replay(DbJob *job, Db *db) {
    Query *query = (Query *)job;
    uint32_t size;
    if (!db_read_replay(db, query->id, query->piece, &query->data, &size, &job->err)) return false;
    query->answer = (Message){MSG_REPLAY_PIECE,
                              .replay_piece = {query->token, size, buffer_bytes(&query->data)}};
    return true;
}

void on_ask_replay(LeaderboardService *service, Session *session, const Message *message,
                   bool within_limit) {
    Query query = {{.run = read_replay}, service, session, .token = message->ask_replay.token};
    query.piece = message->ask_replay.piece;
    text_copy_folded(query.id, sizeof query.id, message->ask_replay.id);
    submit_query(&query, message, within_limit);
}

/* ---- The service ---- */

void leaderboard_poll(LeaderboardService *service) {
    if (!service->db) return;
    sweep_if_due(service);
    carry_over_poll(&service->carry_over, service->db, &service->open, service->catalog);
    if (service->carry_over.has_failed) retry_later(service);
    service->carry_over.has_failed = false;
    repeat_waiting_queries(service);
}

bool leaderboard_is_idle(const LeaderboardService *service) {
    return service->carry_over.phase == CARRY_IDLE && !service->open.needs_checks &&
           service->waiting.count == 0;
}

void leaderboard_service_free(LeaderboardService *service) {
    for (size_t i = 0; i < service->waiting.count; i++) destroy_query(service->waiting.items[i]);
    free(service->waiting.items);
    carry_over_free(&service->carry_over);
    open_leaderboards_free(&service->open);
}

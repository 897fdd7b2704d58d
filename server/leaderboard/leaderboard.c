#include "server/leaderboard/leaderboard.h"

#include "common/kinds/crossing/generator/daily.h"
#include "common/text/unicode.h"
#include "server/base/log.h"
#include "server/room/state/room.h"

#include <stdlib.h>
#include <string.h>

const Retention default_retention = {
    .spare_wins = 1000, .spare_bytes = 64 << 20, .solved_rows = 50000, .closed_days = 30};

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to Sweep */
    OpenLeaderboards *boards;
    SceneList listed; /* retained */
    Date today;
} Sweep;

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to Query */
    LeaderboardService *service;
    Session *session;
    uint32_t token;
    PublicKey key;
    char id[MAX_TYPED + 1]; /* of the replay, or of the scene if that is known */
    uint32_t piece;
    Date daily; /* If this is 0, `leaderboard_id` identifies the leaderboard. */
    LeaderboardId leaderboard_id;
    Message answer; /* points into `data` */
    Buffer data;
} Query;

static bool run_sweep(DbJob *job, Db *db) {
    Sweep *sweep = (Sweep *)job;
    if (!open_leaderboards_set(sweep->boards, &sweep->listed, sweep->today))
        return error_set(&job->err, REASON_STORAGE, "out of memory");
    return db_sweep_leaderboards(db, sweep->boards, &default_retention, &job->err);
}

static void destroy_sweep(Sweep *sweep) {
    for (size_t i = 0; i < sweep->listed.count; i++) scene_release(sweep->listed.items[i]);
    free(sweep->listed.items);
    free(sweep);
}

static void finish_sweep(DbJob *job) {
    if (!job->succeeded)
        log_line(LOG_WARNING, "old records were not swept, as %s", job->err.message);
    destroy_sweep((Sweep *)job);
}

void leaderboard_poll(LeaderboardService *service) {
    const Catalog *catalog = service->catalog;
    if (!service->db ||
        (service->today == catalog->today && service->revision == catalog->revision))
        return;
    Sweep *sweep = malloc(sizeof *sweep);
    if (!sweep) return;
    /* A sweep may have nothing to write, so its success does not show that the disk is healthy. */
    *sweep = (Sweep){
        {run_sweep, finish_sweep, .writes = false}, &service->open, .today = catalog->today};
    for (size_t i = 0; i < catalog->scenes.count; i++) {
        if (!LIST_PUSH(sweep->listed, catalog->scenes.items[i])) {
            destroy_sweep(sweep);
            return;
        }
        scene_retain(catalog->scenes.items[i]);
    }
    service->today = catalog->today;
    service->revision = catalog->revision;
    db_submit(service->db, &sweep->job);
}

static void decline(const Query *query, const Error *err) {
    session_send(query->session,
                 &(Message){MSG_DECLINED, .declined = {query->token, err->reason, err->message}});
}

static bool check_answer(const Query *query, Error *err) {
    if (!query->job.succeeded)
        return error_set(err, REASON_STORAGE, "The server cannot read its records, as %s.",
                         query->job.err.message);
    return query->answer.type != MSG_REPLAY_PIECE || query->answer.replay_piece.size > 0 ||
           error_set(err, REASON_NO_SUCH_REPLAY,
                     "This server has no replay \"%s\". One that is on no board is kept only for "
                     "a while.",
                     query->id);
}

static void finish_query(DbJob *job) {
    Query *query = (Query *)job;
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
    buffer_free(&query->data);
    free(query);
}

static bool read_leaderboard(DbJob *job, Db *db) {
    Query *query = (Query *)job;
    OpenLeaderboards *boards = &query->service->open;
    const OpenLeaderboard *open =
        query->daily ? open_leaderboards_find_daily(boards, query->daily)
                     : open_leaderboards_find(boards, query->id,
                                              leaderboard_id_bytes(&query->leaderboard_id));
    const LeaderboardId *id = open           ? &open->leaderboard_id
                              : query->daily ? NULL
                                             : &query->leaderboard_id;
    bool succeeded =
        db_read_leaderboard(db, id, query->daily, &query->key, &query->data, &job->err);
    query->answer = (Message){MSG_LEADERBOARD, .leaderboard = {query->token, open && open->has_goal,
                                                               buffer_bytes(&query->data)}};
    return succeeded;
}

/* A client names a leaderboard by its id, by a scene's id, or by being in a room. */
static bool identify_leaderboard(Query *query, const Message *message, Error *err) {
    Bytes id = message->ask_leaderboard.scene, leaderboard_id = message->ask_leaderboard.digest;
    const Catalog *catalog = query->service->catalog;
    if (leaderboard_id.size > 0) {
        memcpy(query->leaderboard_id.bytes, leaderboard_id.data, leaderboard_id.size);
        return true;
    }
    /* Generating a daily puzzle would delay the tick, so the database thread does that. */
    text_copy_folded(query->id, sizeof query->id, id);
    query->daily = daily_date(query->id, catalog->today);
    if (query->daily) return true;
    const Member *member = query->session->member;
    if (id.size == 0 && !member)
        return error_set(err, REASON_NOT_IN_ROOM, "Name a scene, or join a room first.");
    Scene *scene =
        id.size > 0 ? catalog_open(catalog, id, err) : scene_retain(member->room->saved.scene);
    if (!scene) return false;
    query->leaderboard_id =
        id.size > 0 ? leaderboard_id_of(scene) : *room_leaderboard_id(member->room);
    /* Hashing a scene is as much work as sending it. */
    if (id.size > 0)
        rate_limit_charge_output(&query->session->rate_limit, scene->canonical.size,
                                 *query->service->rate_clock_ms);
    text_copy(query->id, sizeof query->id, scene->id);
    scene_release(scene);
    return true;
}

static bool prepare_query(Query *query, const Message *message, Error *err) {
    if (!query->service->db) return error_set(err, REASON_STORAGE, "This server keeps no records.");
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
    query->key = query->session->key;
    query->session->pending_queries++;
    query->session->refcount++;
    db_submit(query->service->db, &query->job);
}

void on_ask_leaderboard(LeaderboardService *service, Session *session, const Message *message,
                        bool within_limit) {
    Query query = {
        {.run = read_leaderboard}, service, session, .token = message->ask_leaderboard.token};
    submit_query(&query, message, within_limit);
}

static bool read_bests(DbJob *job, Db *db) {
    Query *query = (Query *)job;
    bool succeeded = db_read_bests(db, &query->service->open, &query->key, &query->data, &job->err);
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

#include "server/leaderboard/queries.h"

#include "common/text/unicode.h"
#include "server/db/leaderboards.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    DbJob job; /* first, so that the job leads back here */
    Session *session;
    OpenBoards *boards;
    const Server *server; /* for the loop's thread only */
    MessageType type;
    uint32_t token;
    PublicKey key;
    char id[MAX_TYPED + 1]; /* of a replay, or of a scene if that is known */
    uint32_t piece;
    Date daily; /* or else 0, and: */
    LeaderboardId digest;
    /* The answer. */
    Buffer data;
    uint32_t size;
    bool is_open;
} Query;

static void read_leaderboard(Query *query, Sql *sql) {
    Bytes digest = leaderboard_id_bytes(&query->digest);
    const OpenBoard *scene = query->daily ? open_boards_find_daily(query->boards, query->daily)
                                          : open_boards_find(query->boards, query->id, digest);
    if (scene) digest = leaderboard_id_bytes(&scene->digest);
    int64_t board =
        !scene && query->daily ? board_of_daily(sql, query->daily) : board_of_digest(sql, digest);
    query->is_open = scene && scene->has_goal;
    board_read(sql, board, &query->key, &query->data);
}

static void run(DbJob *job, Sql *sql) {
    Query *query = (Query *)job;
    if (query->type == MSG_ASK_LEADERBOARD)
        read_leaderboard(query, sql);
    else if (query->type == MSG_ASK_BESTS)
        board_read_bests(sql, query->boards, &query->key, &query->data);
    else
        query->size = board_read_replay(sql, query->id, query->piece, &query->data);
}

static void decline(const Session *session, uint32_t token, const Error *err) {
    session_send(session, &(Message){MSG_DECLINED, .declined = {token, err->reason, err->message}});
}

static bool compose_answer(const Query *query, Message *answer, Error *err) {
    uint32_t token = query->token;
    Bytes data = buffer_bytes(&query->data);
    if (!query->job.succeeded)
        return error_set(err, REASON_STORAGE, "The server cannot read its records, as %s.",
                         query->job.err.message);
    if (query->type == MSG_ASK_LEADERBOARD)
        *answer = (Message){MSG_LEADERBOARD, .leaderboard = {token, query->is_open, data}};
    else if (query->type == MSG_ASK_BESTS)
        *answer = (Message){MSG_BESTS, .bests = {token, data}};
    else if (query->size > 0)
        *answer = (Message){MSG_REPLAY_PIECE, .replay_piece = {token, query->size, data}};
    else
        return error_set(
            err, REASON_NO_SUCH_REPLAY,
            "This server has no replay \"%s\". One that is on no board is kept only for "
            "a while.",
            query->id);
    return true;
}

static void finish(DbJob *job) {
    Query *query = (Query *)job;
    Session *session = query->session;
    Message answer;
    Error err;
    if (compose_answer(query, &answer, &err))
        session_send(session, &answer);
    else
        decline(session, query->token, &err);
    rate_limit_charge_output(&session->rate_limit, query->data.size, query->server->limit_ms);
    session->pending_queries--;
    session->refcount--;
    buffer_free(&query->data);
    free(query);
}

static bool name_board(const Server *server, const Message *ask, Query *query, Error *err) {
    Bytes id = ask->ask_leaderboard.scene, digest = ask->ask_leaderboard.digest;
    if (digest.size > 0) {
        memcpy(query->digest.bytes, digest.data, digest.size);
        return true;
    }
    /* A daily puzzle is not generated here, which would hold up the tick. */
    text_copy_folded(query->id, sizeof query->id, id);
    query->daily = daily_date(query->id, server->catalog.today);
    if (query->daily) return true;
    const Member *member = query->session->member;
    if (id.size == 0 && !member)
        return error_set(err, REASON_NOT_IN_ROOM, "Name a scene, or join a room first.");
    Scene *scene =
        id.size > 0 ? catalog_open(&server->catalog, id, err) : scene_retain(member->room->scene);
    if (!scene) return false;
    query->digest = id.size > 0 ? leaderboard_id(scene) : *room_digest(member->room);
    /* Hashing a scene is as much work as sending it. */
    if (id.size > 0)
        rate_limit_charge_output(&query->session->rate_limit, scene->canonical.size,
                                 server->limit_ms);
    text_copy(query->id, sizeof query->id, scene->id);
    scene_release(scene);
    return true;
}

static bool understand(const Server *server, const Message *ask, Query *query, Error *err) {
    if (!server->db) return error_set(err, REASON_STORAGE, "This server keeps no records.");
    if (query->session->pending_queries >= MAX_QUERIES)
        return error_set(err, REASON_BUSY,
                         "Wait: the server has yet to answer your other questions.");
    if (ask->type == MSG_ASK_LEADERBOARD) return name_board(server, ask, query, err);
    if (ask->type == MSG_ASK_REPLAY) {
        text_copy_folded(query->id, sizeof query->id, ask->ask_replay.id);
        query->piece = ask->ask_replay.piece;
    }
    return true;
}

void questions_ask(Server *server, Session *session, const Message *message, bool within_limit) {
    Query asked = {{run, finish, .writes = false},
                   session,
                   &server->leaderboards.boards,
                   server,
                   message->type,
                   .token = message->type == MSG_ASK_LEADERBOARD ? message->ask_leaderboard.token
                            : message->type == MSG_ASK_BESTS     ? message->ask_bests.token
                                                                 : message->ask_replay.token,
                   .key = session->key};
    Error err;
    error_out_of_memory(&err);
    bool is_good =
        within_limit ? understand(server, message, &asked, &err) : rate_limit_error(&err);
    Query *query = is_good ? malloc(sizeof *query) : NULL;
    if (!query) {
        decline(session, asked.token, &err);
        return;
    }
    *query = asked;
    session->pending_queries++;
    session->refcount++;
    db_submit(server->db, &query->job);
}

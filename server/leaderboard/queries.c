#include "server/leaderboard/queries.h"

#include "common/text/unicode.h"
#include "server/db/leaderboards.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    DiskJob job; /* first, so that the job leads back here */
    Session *session;
    Served *served;
    const Lobby *lobby; /* for the loop's thread only */
    MessageType type;
    uint32_t token;
    PublicKey key;
    char id[MAX_TYPED + 1]; /* of a replay, or of a scene if that is known */
    uint32_t piece;
    Date daily; /* or else 0, and: */
    BoardDigest digest;
    /* The answer. */
    Buffer data;
    uint32_t size;
    bool is_open;
} Question;

static void read_leaderboard(Question *question, Sql *sql) {
    Bytes digest = digest_bytes(&question->digest);
    const ServedScene *scene = question->daily
                                   ? served_daily(question->served, question->daily)
                                   : served_find(question->served, question->id, digest);
    if (scene) digest = digest_bytes(&scene->digest);
    int64_t board = !scene && question->daily ? board_of_daily(sql, question->daily)
                                              : board_of_digest(sql, digest);
    question->is_open = scene && scene->has_goal;
    board_read(sql, board, &question->key, &question->data);
}

static void run(DiskJob *job, Sql *sql) {
    Question *question = (Question *)job;
    if (question->type == MSG_ASK_LEADERBOARD)
        read_leaderboard(question, sql);
    else if (question->type == MSG_ASK_BESTS)
        board_read_bests(sql, question->served, &question->key, &question->data);
    else
        question->size = board_read_replay(sql, question->id, question->piece, &question->data);
}

static void decline(const Session *session, uint32_t token, const Refusal *why) {
    session_send(session, &(Message){MSG_DECLINED, .declined = {token, why->reason, why->message}});
}

static bool compose_answer(const Question *question, Message *answer, Refusal *why) {
    uint32_t token = question->token;
    Bytes data = buffer_bytes(&question->data);
    if (!question->job.worked)
        return refuse(why, REASON_STORAGE, "The server cannot read its records, as %s.",
                      question->job.why.message);
    if (question->type == MSG_ASK_LEADERBOARD)
        *answer = (Message){MSG_LEADERBOARD, .leaderboard = {token, question->is_open, data}};
    else if (question->type == MSG_ASK_BESTS)
        *answer = (Message){MSG_BESTS, .bests = {token, data}};
    else if (question->size > 0)
        *answer = (Message){MSG_REPLAY_PIECE, .replay_piece = {token, question->size, data}};
    else
        return refuse(why, REASON_NO_SUCH_REPLAY,
                      "This server has no replay \"%s\". One that is on no board is kept only for "
                      "a while.",
                      question->id);
    return true;
}

static void finish(DiskJob *job) {
    Question *question = (Question *)job;
    Session *session = question->session;
    Message answer;
    Refusal why;
    if (compose_answer(question, &answer, &why))
        session_send(session, &answer);
    else
        decline(session, question->token, &why);
    throttle_note_output(&session->throttle, question->data.size, question->lobby->pace_ms);
    session->questions--;
    session->holders--;
    buffer_free(&question->data);
    free(question);
}

static bool name_board(const Lobby *lobby, const Message *ask, Question *question, Refusal *why) {
    Bytes id = ask->ask_leaderboard.scene, digest = ask->ask_leaderboard.digest;
    if (digest.size > 0) {
        memcpy(question->digest.bytes, digest.data, digest.size);
        return true;
    }
    /* A daily puzzle is not generated here, which would hold up the tick. */
    text_copy_folded(question->id, sizeof question->id, id);
    question->daily = daily_date(question->id, lobby->catalog.today);
    if (question->daily) return true;
    const Member *member = question->session->member;
    if (id.size == 0 && !member)
        return refuse(why, REASON_NOT_IN_ROOM, "Name a scene, or join a room first.");
    Scene *scene =
        id.size > 0 ? catalog_open(&lobby->catalog, id, why) : scene_hold(member->room->scene);
    if (!scene) return false;
    question->digest = id.size > 0 ? board_digest(scene) : *room_digest(member->room);
    /* Hashing a scene is as much work as sending it. */
    if (id.size > 0)
        throttle_note_output(&question->session->throttle, scene->canonical.size, lobby->pace_ms);
    text_copy(question->id, sizeof question->id, scene->id);
    scene_release(scene);
    return true;
}

static bool understand(const Lobby *lobby, const Message *ask, Question *question, Refusal *why) {
    if (!lobby->disk) return refuse(why, REASON_STORAGE, "This server keeps no records.");
    if (question->session->questions >= MAX_QUESTIONS)
        return refuse(why, REASON_BUSY, "Wait: the server has yet to answer your other questions.");
    if (ask->type == MSG_ASK_LEADERBOARD) return name_board(lobby, ask, question, why);
    if (ask->type == MSG_ASK_REPLAY) {
        text_copy_folded(question->id, sizeof question->id, ask->ask_replay.id);
        question->piece = ask->ask_replay.piece;
    }
    return true;
}

void questions_ask(Lobby *lobby, Session *session, const Message *message, bool is_paid) {
    Question asked = {{run, finish, .writes = false},
                      session,
                      &lobby->records.served,
                      lobby,
                      message->type,
                      .token = message->type == MSG_ASK_LEADERBOARD ? message->ask_leaderboard.token
                               : message->type == MSG_ASK_BESTS     ? message->ask_bests.token
                                                                    : message->ask_replay.token,
                      .key = session->key};
    Refusal why;
    refuse_for_memory(&why);
    bool is_good = is_paid ? understand(lobby, message, &asked, &why) : refuse_as_too_fast(&why);
    Question *question = is_good ? malloc(sizeof *question) : NULL;
    if (!question) {
        decline(session, asked.token, &why);
        return;
    }
    *question = asked;
    session->questions++;
    session->holders++;
    disk_give(lobby->disk, &question->job);
}

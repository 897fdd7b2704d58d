#include "client/core/state/leaderboards.h"

#include "client/core/state/race_results.h"
#include "common/replay/replay.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

static const Buffer *store_query(ClientLeaderboards *leaderboards, QueryType type, uint32_t *token,
                                 Message *request) {
    LeaderboardQuery *query = &leaderboards->queries[type];
    Buffer frame = {0};
    *token = ++leaderboards->last_token;
    bool is_written = message_write(&frame, request);
    /* The old frame is freed last, because the request may point into it. */
    buffer_free(&query->frame);
    *query = (LeaderboardQuery){*token, .frame = frame};
    return is_written ? &query->frame : NULL;
}

const Buffer *client_leaderboards_query(ClientLeaderboards *leaderboards, Message request,
                                        Error *err) {
    const Buffer *frame;
    if (request.type == MSG_ASK_BESTS) {
        frame = store_query(leaderboards, QUERY_BESTS, &request.ask_bests.token, &request);
        error_out_of_memory(err);
    } else if (request.type == MSG_ASK_LEADERBOARD) {
        frame =
            store_query(leaderboards, QUERY_LEADERBOARD, &request.ask_leaderboard.token, &request);
        error_set(err, REASON_UNKNOWN_SCENE, "No scene has that id.");
    } else if (request.type == MSG_ASK_RESULT_PAGE) {
        buffer_free(&leaderboards->results);
        frame = store_query(leaderboards, QUERY_RESULTS, &request.ask_results.token, &request);
        error_out_of_memory(err);
    } else if (request.type == MSG_DELETE_RESULTS) {
        frame = store_query(leaderboards, QUERY_DELETION, &request.delete_results.token, &request);
        error_out_of_memory(err);
    } else if (request.type == MSG_CLOSE_ROOM) {
        frame = store_query(leaderboards, QUERY_CLOSING, &request.close_room.token, &request);
        error_out_of_memory(err);
    } else {
        buffer_free(&leaderboards->replay);
        frame = store_query(leaderboards, QUERY_REPLAY, &request.ask_replay.token, &request);
        error_set(err, REASON_NO_SUCH_REPLAY, "No replay has that id.");
    }
    return frame;
}

bool client_leaderboards_is_pending(const ClientLeaderboards *leaderboards, QueryType type) {
    return leaderboards->queries[type].frame.size > 0;
}

static Record record_of(const Message *row) {
    Record record = {.place = row->record.place,
                     .cost = row->record.cost,
                     .ticks = row->record.ticks,
                     .players = row->record.players,
                     .won_at = row->record.won_at,
                     .bot = row->record.bot,
                     .yours = row->record.yours};
    text_copy(record.name, sizeof record.name, row->record.name);
    text_copy(record.fingerprint, sizeof record.fingerprint, row->record.fingerprint);
    text_copy(record.replay, sizeof record.replay, row->record.replay);
    return record;
}

static PersonalBest best_of(const Message *row) {
    PersonalBest best = {
        "", row->best.cost, row->best.ticks, row->best.counts, row->best.place, row->best.earlier};
    text_copy(best.scene, sizeof best.scene, row->best.scene);
    return best;
}

static bool error_malformed(Error *err) {
    return error_set(err, REASON_MALFORMED, "The server's answer about records makes no sense.");
}

static bool on_leaderboard(Leaderboard *board, const Message *reply, Error *err) {
    board->records.count = 0;
    board->yours = (PersonalBest){0};
    board->is_open = reply->leaderboard.open;
    board->earlier_versions = reply->leaderboard.earlier;
    board->unchecked = reply->leaderboard.unchecked;
    Message row;
    for (Bytes rows = reply->leaderboard.rows; rows.size > 0;) {
        if (!message_read(&rows, &row)) return error_malformed(err);
        if (row.type == MSG_BEST) board->yours = best_of(&row);
        if (row.type != MSG_RECORD) continue;
        if (board->records.count == LEADERBOARD_PLACES) return error_malformed(err);
        if (!LIST_PUSH(board->records, record_of(&row))) return error_out_of_memory(err);
    }
    return true;
}

static bool on_bests(PersonalBests *bests, Bytes rows, Error *err) {
    bests->count = 0;
    for (Message row; rows.size > 0;) {
        if (!message_read(&rows, &row)) return error_malformed(err);
        if (row.type == MSG_BEST && !LIST_PUSH(*bests, best_of(&row)))
            return error_out_of_memory(err);
    }
    return true;
}

/* Returns the request for the next piece, or NULL once the replay is complete or has failed. */
static const Buffer *on_replay_piece(ClientLeaderboards *leaderboards, const Message *reply,
                                     Error *err) {
    Buffer *replay = &leaderboards->replay;
    size_t size = reply->replay_piece.size;
    Bytes data = reply->replay_piece.data,
          asked = buffer_bytes(&leaderboards->queries[QUERY_REPLAY].frame);
    Message next;
    if (data.size == 0 || size > MAX_REPLAY_SIZE || replay->size + data.size > size ||
        !message_read(&asked, &next)) {
        error_malformed(err);
        return NULL;
    }
    buffer_append(replay, data);
    if (replay->size == size) return NULL;
    if (next.ask_replay.piece++ == UINT16_MAX) {
        error_malformed(err);
        return NULL;
    }
    const Buffer *frame =
        replay->failed ? NULL
                       : store_query(leaderboards, QUERY_REPLAY, &next.ask_replay.token, &next);
    if (!frame) error_out_of_memory(err);
    return frame;
}

/* Returns the request for the next page, or NULL once the results are complete or have failed. */
static const Buffer *on_result_page(ClientLeaderboards *leaderboards, const Message *reply,
                                    Error *err) {
    Bytes asked = buffer_bytes(&leaderboards->queries[QUERY_RESULTS].frame);
    Message request;
    message_read(&asked, &request);
    uint32_t next = reply->result_page.next;
    if (!race_results_add_page(&leaderboards->results, reply->result_page.rows,
                               request.ask_results.after, next, err) ||
        !next)
        return NULL;
    request.ask_results.after = next;
    const Buffer *frame =
        store_query(leaderboards, QUERY_RESULTS, &request.ask_results.token, &request);
    if (!frame) error_out_of_memory(err);
    return frame;
}

uint32_t client_leaderboards_reply_token(const Message *message) {
    switch (message->type) {
    case MSG_LEADERBOARD:
        return message->leaderboard.token;
    case MSG_BESTS:
        return message->bests.token;
    case MSG_REPLAY_PIECE:
        return message->replay_piece.token;
    case MSG_RESULT_PAGE:
        return message->result_page.token;
    case MSG_RESULTS_DELETED:
        return message->results_deleted.token;
    case MSG_CLOSE_REPLY:
        return message->close_reply.token;
    default:
        return message->type == MSG_DECLINED ? message->declined.token : 0;
    }
}

const Buffer *client_leaderboards_receive(ClientLeaderboards *leaderboards, const Message *reply,
                                          const EventListener *listener) {
    QueryType type = 0;
    while (type < QUERY_TYPE_COUNT &&
           leaderboards->queries[type].token != client_leaderboards_reply_token(reply))
        type++;
    if (type == QUERY_TYPE_COUNT || !client_leaderboards_is_pending(leaderboards, type))
        return NULL;
    Error err = {0};
    const Buffer *next = NULL;
    if (reply->type == MSG_DECLINED && reply->declined.reason[0])
        err = error_from_wire(reply->declined.reason, reply->declined.message);
    else if (reply->type == MSG_LEADERBOARD && type == QUERY_LEADERBOARD)
        on_leaderboard(&leaderboards->leaderboard, reply, &err);
    else if (reply->type == MSG_BESTS && type == QUERY_BESTS)
        on_bests(&leaderboards->bests, reply->bests.rows, &err);
    else if (reply->type == MSG_REPLAY_PIECE && type == QUERY_REPLAY)
        next = on_replay_piece(leaderboards, reply, &err);
    else if (reply->type == MSG_RESULT_PAGE && type == QUERY_RESULTS)
        next = on_result_page(leaderboards, reply, &err);
    else if (reply->type == MSG_RESULTS_DELETED && type == QUERY_DELETION)
        leaderboards->deleted_rows = reply->results_deleted.rows;
    else if (reply->type != MSG_CLOSE_REPLY || type != QUERY_CLOSING)
        error_malformed(&err);
    if (next) return next;
    buffer_free(&leaderboards->queries[type].frame);
    leaderboards->queries[type].error = err;
    event_emit(listener,
               (Event){EVENT_QUERY_REPLY, .error = err.reason[0] ? &err : NULL, .number = type});
    return NULL;
}

const PersonalBest *personal_bests_find(const PersonalBests *bests, const char *scene) {
    for (size_t i = 0; i < bests->count; i++)
        if (strcmp(bests->items[i].scene, scene) == 0) return &bests->items[i];
    return NULL;
}

void client_leaderboards_free(ClientLeaderboards *leaderboards) {
    free(leaderboards->leaderboard.records.items);
    free(leaderboards->bests.items);
    buffer_free(&leaderboards->replay);
    buffer_free(&leaderboards->results);
    for (QueryType type = 0; type < QUERY_TYPE_COUNT; type++)
        buffer_free(&leaderboards->queries[type].frame);
    *leaderboards = (ClientLeaderboards){0};
}

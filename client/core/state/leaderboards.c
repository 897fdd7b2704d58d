#include "client/core/state/leaderboards.h"

#include "common/replay/replay.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

static const Buffer *note(Records *records, Subject subject, uint32_t *token, Message *question) {
    Inquiry *inquiry = &records->inquiries[subject];
    Buffer frame = {0};
    *token = ++records->last_token;
    bool is_written = message_write(&frame, question);
    /* Only now, as the question may point into the frame of the last one. */
    buffer_free(&inquiry->frame);
    *inquiry = (Inquiry){*token, .frame = frame};
    return is_written ? &inquiry->frame : NULL;
}

const Buffer *records_ask(Records *records, Message question, Refusal *why) {
    const Buffer *frame;
    if (question.type == MSG_ASK_BESTS) {
        frame = note(records, ABOUT_BESTS, &question.ask_bests.token, &question);
        refuse_for_memory(why);
    } else if (question.type == MSG_ASK_LEADERBOARD) {
        frame = note(records, ABOUT_LEADERBOARD, &question.ask_leaderboard.token, &question);
        refuse(why, REASON_UNKNOWN_SCENE, "No scene has that id.");
    } else {
        buffer_free(&records->replay);
        frame = note(records, ABOUT_REPLAY, &question.ask_replay.token, &question);
        refuse(why, REASON_NO_SUCH_REPLAY, "No replay has that id.");
    }
    return frame;
}

bool records_await(const Records *records, Subject subject) {
    return records->inquiries[subject].frame.size > 0;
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

static Best best_of(const Message *row) {
    Best best = {"", row->best.cost, row->best.ticks, row->best.counts, row->best.place};
    text_copy(best.scene, sizeof best.scene, row->best.scene);
    return best;
}

static bool refuse_nonsense(Refusal *why) {
    return refuse(why, REASON_MALFORMED, "The server's answer about records makes no sense.");
}

static bool take_leaderboard(Leaderboard *board, const Message *answer, Refusal *why) {
    board->records.count = 0;
    board->yours = (Best){0};
    board->is_open = answer->leaderboard.open;
    Message row;
    for (Bytes rows = answer->leaderboard.rows; rows.size > 0;) {
        if (!message_read(&rows, &row)) return refuse_nonsense(why);
        if (row.type == MSG_BEST) board->yours = best_of(&row);
        if (row.type != MSG_RECORD) continue;
        if (board->records.count == BOARD_PLACES) return refuse_nonsense(why);
        if (!LIST_PUSH(board->records, record_of(&row))) return refuse_for_memory(why);
    }
    return true;
}

static bool take_bests(Bests *bests, Bytes rows, Refusal *why) {
    bests->count = 0;
    for (Message row; rows.size > 0;) {
        if (!message_read(&rows, &row)) return refuse_nonsense(why);
        if (row.type == MSG_BEST && !LIST_PUSH(*bests, best_of(&row)))
            return refuse_for_memory(why);
    }
    return true;
}

/* Gives the question for the next piece, or NULL once the replay is whole or refused. */
static const Buffer *take_piece(Records *records, const Message *answer, Refusal *why) {
    Buffer *replay = &records->replay;
    size_t size = answer->replay_piece.size;
    Bytes data = answer->replay_piece.data,
          asked = buffer_bytes(&records->inquiries[ABOUT_REPLAY].frame);
    Message next;
    if (data.size == 0 || size > LARGEST_REPLAY || replay->size + data.size > size ||
        !message_read(&asked, &next)) {
        refuse_nonsense(why);
        return NULL;
    }
    buffer_append(replay, data);
    if (replay->size == size) return NULL;
    if (next.ask_replay.piece++ == UINT16_MAX) {
        refuse_nonsense(why);
        return NULL;
    }
    const Buffer *frame =
        replay->failed ? NULL : note(records, ABOUT_REPLAY, &next.ask_replay.token, &next);
    if (!frame) refuse_for_memory(why);
    return frame;
}

static uint32_t token_of(const Message *message) {
    switch (message->type) {
    case MSG_LEADERBOARD:
        return message->leaderboard.token;
    case MSG_BESTS:
        return message->bests.token;
    case MSG_REPLAY_PIECE:
        return message->replay_piece.token;
    default:
        return message->type == MSG_DECLINED ? message->declined.token : 0;
    }
}

bool records_is_answer(const Message *message) {
    return token_of(message) != 0;
}

const Buffer *records_take(Records *records, const Message *answer, const Listener *listener) {
    Subject subject = 0;
    while (subject < SUBJECT_COUNT && records->inquiries[subject].token != token_of(answer))
        subject++;
    if (subject == SUBJECT_COUNT || !records_await(records, subject)) return NULL;
    Refusal why = {0};
    const Buffer *next = NULL;
    if (answer->type == MSG_DECLINED && answer->declined.reason[0])
        why = refusal_received(answer->declined.reason, answer->declined.message);
    else if (answer->type == MSG_LEADERBOARD && subject == ABOUT_LEADERBOARD)
        take_leaderboard(&records->leaderboard, answer, &why);
    else if (answer->type == MSG_BESTS && subject == ABOUT_BESTS)
        take_bests(&records->bests, answer->bests.rows, &why);
    else if (answer->type == MSG_REPLAY_PIECE && subject == ABOUT_REPLAY)
        next = take_piece(records, answer, &why);
    else
        refuse_nonsense(&why);
    if (next) return next;
    buffer_free(&records->inquiries[subject].frame);
    records->inquiries[subject].declined = why;
    listener_tell(listener, (Event){EVENT_RECORDS, .refusal = why.reason[0] ? &why : NULL,
                                    .number = subject});
    return NULL;
}

const Best *bests_find(const Bests *bests, const char *scene) {
    for (size_t i = 0; i < bests->count; i++)
        if (strcmp(bests->items[i].scene, scene) == 0) return &bests->items[i];
    return NULL;
}

void records_free(Records *records) {
    free(records->leaderboard.records.items);
    free(records->bests.items);
    buffer_free(&records->replay);
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++)
        buffer_free(&records->inquiries[subject].frame);
    *records = (Records){0};
}

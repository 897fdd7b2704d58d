/* What a client has heard of a server's records. It starts as all zeroes, and owns its lists and
 * buffers. There is one question of each sort at a time, and a new one replaces the old. */
#pragma once

#include "client/core/event.h"
#include "common/codec/message.h"

typedef struct {
    uint32_t place;
    char name[MAX_NAME + 1], fingerprint[MAX_ID + 1], replay[MAX_ID + 1];
    uint32_t cost, ticks, players, won_at;
    bool bot, yours;
} Record;

typedef struct {
    char scene[MAX_ID + 1]; /* empty for none */
    uint32_t cost, ticks;
    bool counts;    /* it was won in a way that can be ranked */
    uint32_t place; /* 0 if it is not on the board */
} Best;

typedef struct {
    LIST_OF(Record) records; /* best first */
    Best yours;
    bool is_open;
} Leaderboard;

typedef LIST_OF(Best) Bests;

typedef enum { ABOUT_LEADERBOARD, ABOUT_BESTS, ABOUT_REPLAY, SUBJECT_COUNT } Subject;

typedef struct {
    uint32_t token;
    Buffer frame;     /* kept for reconnecting; empty once it is answered */
    Refusal declined; /* its reason is empty unless it was */
} Inquiry;

typedef struct {
    Leaderboard leaderboard;
    Bests bests;
    Buffer replay; /* a whole file, once its inquiry is answered */
    Inquiry inquiries[SUBJECT_COUNT];
    uint32_t last_token;
} Records;

/* Notes a question and gives it its token. Gives the frame to send, or NULL and a refusal. */
const Buffer *records_ask(Records *records, Message question, Refusal *why);
bool records_await(const Records *records, Subject subject);

bool records_is_answer(const Message *message);

/* Raises EVENT_RECORDS once an answer is whole. Until then, gives the next frame to send. */
const Buffer *records_take(Records *records, const Message *answer, const Listener *listener);

/* NULL if that scene is not solved. */
const Best *bests_find(const Bests *bests, const char *scene);

void records_free(Records *records);

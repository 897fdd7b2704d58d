/* What a room has to say, held back until the changes behind it are committed.
 * New letters and answers join the open batch. Sealing sets that batch aside for a commit, after
 * which it is delivered or all is abandoned. The room owns its outbox, and the outbox holds each
 * session to which it owes an answer. */
#pragma once

#include "server/room/member.h"

enum { TO_EVERYONE = 0, ABOUT_THE_ROOM = MAX_GAMES };

typedef struct {
    uint32_t to;    /* a member's id */
    uint32_t about; /* a game, so only for those who see it */
    bool greets;
    size_t end; /* in the batch's frames; it starts where the last one ended */
} Letter;

typedef struct {
    uint64_t number;
    Buffer frames;
    LIST_OF(Letter) letters;
} Batch;

typedef enum {
    UNTIL_STILL_OR_PAUSED,
    UNTIL_MOVE_ENDS,
    UNTIL_TICKS,
    UNTIL_PHASE,
    UNTIL_GONE,
    UNTIL_STUDIED
} Until;

typedef struct {
    Session *session;
    uint32_t run, runs_begun, number;
    uint64_t taken_in, settled_in; /* batch numbers; 0 while it is not settled */
    bool stands_anyway;            /* it has no part in a commit to come, so none can undo it */
    bool refused;
    Refusal refusal;
    Buffer enclosure; /* frames that go directly before a success */
    MessageType asked;
    uint32_t epoch;
    /* What an unsettled one waits for. */
    Until until;
    uint32_t ticks, member;
    RacePhase phase;
} OwedAnswer;

typedef struct {
    Batch open, sealed;
    LIST_OF(OwedAnswer) owed;
} Outbox;

Outbox outbox_empty(void);
void outbox_free(Outbox *outbox);

/* Write frames to `open.frames`, then address them with this. */
void outbox_address(Outbox *outbox, uint32_t to, bool greets);
void outbox_address_viewers(Outbox *outbox, uint32_t game);
void outbox_post(Outbox *outbox, uint32_t to, const Message *message);
/* Adds to the sealed batch what only its commit could tell. */
void outbox_add_postscript(Outbox *outbox, uint32_t to, const Message *message);

/* The result is valid until the outbox next owes or pays; NULL when memory has run out. */
OwedAnswer *outbox_owe(Outbox *outbox, Session *session, uint32_t number);
void outbox_settle(Outbox *outbox, OwedAnswer *owed, const Refusal *refusal);

/* False once the run of the client that asked has given way to another. */
bool outbox_is_awaited(const OwedAnswer *owed);

/* The bytes that the open batch will send, from its `first` letter on. */
size_t outbox_weigh(const Outbox *outbox, size_t first, const Members *members);

bool outbox_has_news(const Outbox *outbox);
void outbox_seal(Outbox *outbox);

/* Sends the sealed batch: its letters in order, then its answers. */
void outbox_deliver(Outbox *outbox, const Members *members);

/* Drops both batches, and settles their commands again with the refusal. */
void outbox_abandon(Outbox *outbox, const Refusal *refusal);

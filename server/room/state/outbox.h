/* What a room has to say, held back until the changes behind it are committed.
 * New letters and answers join the open batch. Sealing sets that batch aside for a commit, after
 * which it is delivered or all is abandoned. The room owns its outbox, and the outbox holds each
 * session to which it owes an answer. */
#pragma once

#include "server/room/state/member.h"

enum { TO_EVERYONE = 0, ABOUT_THE_ROOM = MAX_GAMES };

typedef struct {
    uint32_t to;    /* a member's id */
    uint32_t about; /* a game, so only for those who see it */
    bool is_full_state;
    size_t end; /* in the batch's frames; it starts where the last one ended */
} OutMessage;

typedef struct {
    uint64_t number;
    Buffer frames;
    LIST_OF(OutMessage) messages;
} OutBatch;

typedef enum {
    UNTIL_STILL_OR_PAUSED,
    UNTIL_MOVE_ENDS,
    UNTIL_TICKS,
    UNTIL_PHASE,
    UNTIL_GONE,
    UNTIL_SOLVED
} ReplyCondition;

typedef struct {
    Session *session;
    uint32_t client_instance, instance_count, number;
    uint64_t received_in, resolved_in; /* batch numbers; 0 while it is not settled */
    bool survives_rollback;            /* it has no part in a commit to come, so none can undo it */
    bool refused;
    Error error;
    Buffer payload; /* frames that go directly before a success */
    MessageType asked;
    uint32_t epoch;
    /* What an unsettled one waits for. */
    ReplyCondition until;
    uint32_t ticks, member;
    RacePhase phase;
} PendingReply;

typedef struct {
    OutBatch open, sealed;
    LIST_OF(PendingReply) replies;
} Outbox;

Outbox outbox_empty(void);
void outbox_free(Outbox *outbox);

/* Write frames to `open.frames`, then address them with this. */
void outbox_address(Outbox *outbox, uint32_t to, bool is_full_state);
void outbox_address_viewers(Outbox *outbox, uint32_t game);
void outbox_post(Outbox *outbox, uint32_t to, const Message *message);
/* Adds to the sealed batch what only its commit could tell. */
void outbox_append_sealed(Outbox *outbox, uint32_t to, const Message *message);

/* The result is valid until the outbox next owes or pays; NULL when memory has run out. */
PendingReply *outbox_add_reply(Outbox *outbox, Session *session, uint32_t number);
void outbox_resolve_reply(Outbox *outbox, PendingReply *reply, const Error *refusal);

/* False once the run of the client that asked has given way to another. */
bool reply_is_awaited(const PendingReply *reply);

/* The bytes that the open batch will send, from its `first` letter on. */
size_t outbox_count_bytes(const Outbox *outbox, size_t first, const MemberList *members);

bool outbox_has_output(const Outbox *outbox);
void outbox_seal(Outbox *outbox);

/* Sends the sealed batch: its letters in order, then its answers. */
void outbox_deliver(Outbox *outbox, const MemberList *members);

/* Drops both batches, and settles their commands again with the refusal. */
void outbox_roll_back(Outbox *outbox, const Error *refusal);

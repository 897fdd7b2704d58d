/* Holds a room's reliable messages and command replies until the changes behind them are committed.
 * New output joins the open batch. A commit seals that batch, and then either delivers it or rolls
 * it back. The room owns its outbox, which retains the session of each pending reply. */
#pragma once

#include "server/room/state/member.h"

enum { TO_EVERYONE = 0, ABOUT_THE_ROOM = MAX_GAMES };

/* Says who gets a run of the batch's frames. */
typedef struct {
    uint32_t to;    /* a member's id, or TO_EVERYONE */
    uint32_t about; /* a game, so that only its viewers get it, or ABOUT_THE_ROOM */
    bool is_full_state;
    size_t end; /* The run ends at this offset, and starts where the previous run ended. */
} OutMessage;

typedef struct {
    uint64_t number;
    Buffer frames;
    LIST_OF(OutMessage) messages;
} OutBatch;

/* What a deferred reply waits for. */
typedef enum {
    UNTIL_STILL_OR_PAUSED, /* No move is in progress, or the room is stopped. */
    UNTIL_MOVE_ENDS,
    UNTIL_TICKS,
    UNTIL_PHASE,
    UNTIL_READ,  /* The database has answered, which resolves the reply. */
    UNTIL_GONE,  /* A kicked member has been removed. */
    UNTIL_SOLVED /* The solver has finished with the scene, or a tick has room for a `step`. */
} ReplyCondition;

/* Runs one type of command. See commands/command.h. */
typedef struct RoomCommand RoomCommand;
typedef bool CommandHandler(RoomCommand *cmd);

/* The `answer` to a command, from the command's arrival until the answer is sent. */
typedef struct {
    Session *session;
    uint32_t client_instance, instance_count, number;
    uint64_t received_batch, resolved_batch; /* The second is 0 until the result is known. */
    /* A rollback does not undo this command (spectating, say), so it does not fail the reply. */
    bool keeps_result_on_rollback;
    bool has_failed;
    Error error;
    Buffer payload; /* frames that are sent just before a successful answer */
    MessageType type;
    uint32_t epoch;
    /* The rest is for a deferred reply. */
    ReplyCondition until;
    uint32_t ticks, member;
    RacePhase phase;
    CommandHandler *handler; /* runs the command again, for UNTIL_SOLVED */
} PendingReply;

typedef struct {
    OutBatch open, sealed;
    LIST_OF(PendingReply) replies;
} Outbox;

#define EMPTY_OUTBOX ((Outbox){.open.number = 1})
void outbox_free(Outbox *outbox);

/* Both address the frames that have been appended to `open.frames` since the last message. */
void outbox_address(Outbox *outbox, uint32_t to, bool is_full_state);
void outbox_address_viewers(Outbox *outbox, uint32_t game);

void outbox_post(Outbox *outbox, uint32_t to, Message message);

/* Adds a message to the sealed batch, for a result that only the commit could give. */
void outbox_append_sealed(Outbox *outbox, uint32_t to, const Message *message);

/* Returns NULL if memory runs out. The pointer is valid until a reply is next added or sent. */
PendingReply *outbox_add_reply(Outbox *outbox, Session *session, uint32_t number);

/* `error` is NULL for success. */
void outbox_resolve_reply(Outbox *outbox, PendingReply *reply, const Error *error);
void outbox_fail_reply(Outbox *outbox, PendingReply *reply, Reason reason, const char *message);

/* False once the client process that sent the command has been replaced by another. */
bool reply_is_awaited(const PendingReply *reply);

/* Counts the bytes that the open batch will send to all recipients, from message `first` on. */
size_t outbox_count_bytes(const Outbox *outbox, size_t first, const MemberList *members);

bool outbox_has_open_full_state(const Outbox *outbox, uint32_t member);
bool outbox_has_output(const Outbox *outbox);
void outbox_seal(Outbox *outbox);

/* Sends the sealed batch: its messages in order, and then its replies. */
void outbox_deliver(Outbox *outbox, const MemberList *members);

/* Drops both batches, and fails the commands that were received in them with this error. */
void outbox_roll_back(Outbox *outbox, const Error *error);

/* What the server knows of one key. A session outlives a connection, so that a client can come
 * back to its seat and learn the answers that it missed. The lobby owns sessions. */
#pragma once

#include "common/codec/message.h"
#include "common/net/keys.h"
#include "common/text/name.h"
#include "server/base/metrics.h"
#include "server/session/ip_limits.h"
#include "server/session/rate_limit.h"
#include "server/store/saved_room.h"

typedef struct Member Member;

/* Where a session's messages go. All zeroes while it has no connection. */
typedef struct {
    void (*send)(void *context, Bytes frames);
    void *context;
} Sender;

typedef struct {
    uint32_t number; /* 0 if the slot was never used */
    bool answered;
    bool is_recovered; /* from the store, and not asked about since */
    Error *error;      /* NULL for success */
} CommandSlot;

typedef struct Session {
    PublicKey key;
    struct Session *next; /* in the lobby's index */
    Name name;
    bool bot;
    char address[MAX_ADDRESS_TEXT]; /* of its latest connection; empty if that was before a restart
                                     */
    IpState *ip;                    /* that address's; NULL while it is empty */
    RateLimit rate_limit;           /* of its latest connection */
    bool is_muted;
    uint32_t client_instance; /* tells one start of the client from the next */
    uint32_t instance_count; /* the client picks `client_instance`, and may pick an old one again */
    Sender sender;
    Metrics *metrics; /* the lobby's */
    Member *member;   /* its place in a room, or NULL */
    Buffer upload;    /* the scene file that its next join or change of scene may use */
    const struct LoadedScene
        *loaded_scene; /* what the message in hand asks for, if an errand made it */
    uint32_t last_command;
    CommandSlot commands[COMMAND_WINDOW];
    size_t refcount;          /* rooms and questions that still owe it an answer */
    uint32_t pending_queries; /* about records, under way */
} Session;

typedef enum {
    COMMAND_NEW,
    COMMAND_PENDING,
    COMMAND_ANSWERED,
    COMMAND_RECOVERED, /* answered by an earlier run of the server */
    COMMAND_OUT_OF_WINDOW
} CommandStatus;

/* Forgets the commands of the run before. */
void session_reset_instance(Session *session, uint32_t client_instance);
void session_destroy(Session *session);

/* Takes up a run's commands after a restart of the server. */
void session_recover(Session *session, const CommandReceipt receipts[COMMAND_WINDOW]);

/* Both do nothing while there is no connection. */
void session_send(const Session *session, const Message *message);
void session_send_frames(const Session *session, Bytes frames);

/* Only a new command is to be applied. */
CommandStatus session_track_command(Session *session, uint32_t number);

/* Makes a command unanswered again. The caller frees its refusal, which is NULL for success. */
Error *session_reopen_command(Session *session, uint32_t number);

/* Sends and keeps the answer. `error` is NULL for success. */
void session_answer(Session *session, uint32_t number, const Error *error);

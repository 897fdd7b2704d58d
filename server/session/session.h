/* The server's state for one client. A session outlives a connection, so that a client can return
 * to its seat and get the answers that it missed. A key has one session, unless its clients ask to
 * share it. The Server owns the sessions. */
#pragma once

#include "common/classes/code.h"
#include "common/codec/message.h"
#include "common/net/keys.h"
#include "common/text/name.h"
#include "server/base/metrics.h"
#include "server/session/ip_limits.h"
#include "server/session/rate_limit.h"
#include "server/store/saved_room.h"

typedef struct Member Member;

/* Sends a session's messages. It is all zeroes while the session has no connection. */
typedef struct {
    void (*send)(void *context, Bytes frames);
    void *context;
} Sender;

typedef struct {
    uint32_t number; /* 0 if the slot was never used */
    bool answered;
    bool is_recovered; /* loaded from the database, and not resent by the client since */
    Error *error;      /* NULL for success */
} CommandSlot;

/* A session's place in a class, which server/classes keeps up to date. It is all zeroes unless the
 * latest login had a code. */
typedef struct {
    ClassCode code;
    struct Classroom
        *classroom; /* NULL until the code has been checked, and after a disconnection */
    ClassRole role;
    uint32_t device, pupil; /* Either may be 0. */
    Name shown_name;        /* what the class calls this person */
    bool has_raised_hand;
    uint32_t missed_marks; /* how often a mark has changed in a game that this session was not in */
} Attendance;

typedef struct Session {
    PublicKey key;
    struct Session *next; /* in the Server's hash table */
    Name name;
    bool bot;
    bool wants_markers, follows_redirects;
    bool has_forgotten_commands; /* since its client's last login */
    bool may_be_outdated;        /* At its latest join, another node may have had its room. */
    bool is_question;            /* It only asks questions, and never joins a room. */
    bool is_provisional; /* It was let in beyond a limit on clients, only to take back a seat. */
    char address[MAX_ADDRESS_TEXT]; /* its latest connection's ip_limits_key, or empty */
    IpState *ip;                    /* NULL until the key logs in to this server process */
    RateLimit rate_limit;           /* of its latest connection */
    bool is_muted;
    uint32_t client_instance; /* picked by the client at each start; `run` in its login */
    uint32_t instance_count;  /* counts changes of instance, since a client may reuse a number */
    Sender sender;
    /* Ends the connection that is the sender's context. NULL if the sender is not a connection. */
    void (*close)(void *context, const Error *err);
    Metrics *metrics; /* the Server's */
    Member *member;   /* its place in a room, or NULL */
    Buffer upload;    /* the scene file that its next join or change of scene may use */
    const struct LoadedScene *loaded_scene; /* for the message being handled, or NULL */
    uint32_t last_command;
    CommandSlot commands[COMMAND_WINDOW];
    size_t refcount;          /* how many rooms and queries still have an answer for it */
    uint32_t pending_queries; /* queries and class requests in progress */
    uint32_t login_count;
    Attendance attendance;
} Session;

/* Such a session may use nothing of the server but its class. */
static inline bool session_is_for_class(const Session *session) {
    return session->attendance.code.text[0] != 0;
}

typedef enum {
    COMMAND_NEW,
    COMMAND_PENDING,
    COMMAND_ANSWERED,
    COMMAND_RECOVERED, /* answered before the server restarted */
    COMMAND_OUT_OF_WINDOW
} CommandStatus;

/* Begins a new client instance, and forgets the previous one's commands. */
void session_reset_instance(Session *session, uint32_t client_instance);
void session_destroy(Session *session);

/* For when its client goes to another node, which will know more of its commands. */
void session_forget_commands(Session *session);

/* After a restart or a takeover, restores the answers to commands from their stored results, unless
 * the session knows of later commands. */
void session_recover(Session *session, const CommandReceipt receipts[COMMAND_WINDOW]);

/* Both do nothing while there is no connection. */
void session_send(const Session *session, const Message *message);
void session_send_frames(const Session *session, Bytes frames);

/* Sends the client away. A sender that is not a connection is only told why. */
void session_send_away(const Session *session, const Error *err);

/* Registers a command's number. Run the command only if this returns COMMAND_NEW. */
CommandStatus session_track_command(Session *session, uint32_t number);

/* Marks a command as unanswered. The caller frees the returned error, which is NULL for success. */
Error *session_reopen_command(Session *session, uint32_t number);

/* Sends the answer, and keeps it for a resend. `error` is NULL for success. */
void session_answer(Session *session, uint32_t number, const Error *error);

/* Refuses the query or request that has this token. */
void session_decline(const Session *session, uint32_t token, const Error *err);

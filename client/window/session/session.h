/* The window's stay on one server, from dialling to leaving: the client, the server if this window
 * runs it, and what the client has lately said. A Visit starts as all zeroes, stays at one address,
 * and borrows the profile. */
#pragma once

#include "client/core/net/timeout.h"
#include "client/core/play_options.h"
#include "client/window/config/error_text.h"
#include "client/window/session/export_csv.h"

typedef enum { SESSION_NONE, SESSION_PRIVATE, SESSION_HOSTING, SESSION_GUEST } SessionKind;

enum { FEED_LINES = 50 };

typedef struct {
    char text[MAX_NAME + MAX_CHAT + 8];
    bool is_chat;
    uint64_t added_ms;
} FeedLine;

/* The actions of a slider or a drag, of which only the newest matters. */
typedef struct {
    uint64_t source;
    MessageType type;
    Buffer queued;      /* the frame of one that has yet to be sent, or nothing */
    uint32_t in_flight; /* the number of the one that is under way, or 0 */
    uint64_t sent_ms;
} CommandStream;

typedef struct {
    SessionKind kind;
    LocalServer server;
    Client client;
    bool has_logged_in; /* the server took its login; this outlasts the visit */
    bool is_joining;
    uint64_t listed_ms;
    bool has_listing;
    Timeout connect_timeout; /* while it is getting in */

    const char *record_path; /* where each stay in a room saves its inputs, or NULL */

    CommandStream stream;
    MessageType last_action;
    CsvExport last_export;

    FeedLine feed[FEED_LINES]; /* a ring */
    size_t feed_count;

    char notice[MAX_SENTENCE + 1]; /* news that stays until it has been read; or empty */

    /* The last thing that went wrong. Its reason is empty if nothing has. */
    Error error;
    uint64_t error_ms;
    Fingerprint offered_key; /* when the problem is a changed key */
} ClientSession;

/* `address` is for a guest. A join is made as soon as possible if `options` names a room.
 * A failure, now or later, ends the visit and leaves a problem. */
void session_start(ClientSession *session, SessionKind kind, const char *address,
                   const PlayOptions *options, const Profile *profile);
void session_stop(ClientSession *session);
void session_poll(ClientSession *session);

/* Whether it has neither a room nor the lobby to show yet. */
bool session_is_connecting(const ClientSession *session);

void session_join_room(ClientSession *session, const JoinDef *plan);
/* Ends the visit too if there is no lobby to go back to, but never stops hosting. */
void session_leave_room(ClientSession *session);
void session_command(ClientSession *session, const Message *action);
/* For a stream of actions from one source, which is any number; 0 makes it session_command. One at
 * a time is under way, and the newest waits for its answer. Any other action sends that one first.
 */
void session_command_latest(ClientSession *session, uint64_t source, const Message *action);
void session_change_scene(ClientSession *session, const char *id);
/* Asks for the results, and saves them when they come. */
void session_export_results(ClientSession *session);

void session_set_error(ClientSession *session, const Error *problem);
bool session_has_error(const ClientSession *session);

/* 0 is the newest; NULL beyond the oldest. */
const FeedLine *session_feed_line(const ClientSession *session, size_t age);

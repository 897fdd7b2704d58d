/* The state of a Client, which its modules share. It owns everything in it. Programs include
 * client.h. */
#pragma once

#include "client/core/classes/class_state.h"
#include "client/core/classes/requests.h"
#include "client/core/identity.h"
#include "client/core/net/send_queue.h"
#include "client/core/net/server_connection.h"
#include "client/core/predict/netcode.h"
#include "client/core/recorder.h"
#include "client/core/state/leaderboards.h"
#include "client/core/state/room.h"
#include "client/core/state/room_list.h"

/* What the server said of itself at the latest login. It is all zeroes before the first. */
typedef struct {
    bool has_web;                    /* It serves the web client. */
    char link[MAX_WELCOME_LINK + 1]; /* to give out; if empty, use the address that was dialled */
    bool host_makes_rooms;           /* This client may not make rooms. It can change later. */
    bool is_host;                    /* This client may close any room. That can change too. */
    bool has_markers;                /* It knows the `point` action. */
    bool has_classes;
    int64_t clock_lead_s; /* how far its clock is ahead of this computer's */
} ServerInfo;

typedef enum { CLIENT_CONNECTING, CLIENT_ONLINE, CLIENT_RECONNECTING, CLIENT_ENDED } ClientPhase;

typedef struct {
    uint32_t number;
    Buffer frames;
    /* A `tally` takes one command for each page. The program knows only the first one's number. */
    bool is_tally;
    uint32_t first_number, after;
    Buffer rows;
    bool is_sent;     /* on any link, so the server may have applied it */
    bool is_answered; /* the answer has arrived, and the listener has yet to be told */
    Error answer;     /* its reason is empty for success */
} PendingCommand;

/* The game of a class that the client has joined or is joining. It is all zeroes for none. */
typedef struct {
    uint32_t assignment;
    uint32_t pupil; /* whose game is being watched, or 0 for the client's own */
} ClassGameId;

/* What a client needs in order to stay in its class. See client_class.h. */
typedef struct {
    ClassCode code; /* for each login; empty outside a class */
    bool has_lobby; /* The client can log in without the code. */
    ClassRequests requests;
    Buffer enrolment; /* the `enrol` action, until it has been approved or refused */
    bool must_enrol_again;
    bool awaits_status; /* A node of a fleet has yet to answer the code of the latest login. */
    bool is_visitor;    /* to the server, even while the status still shows a request to join */
    uint64_t overview_retry_ms;
    bool is_overview_stale;
    uint32_t overview_revision;
    uint32_t followed_round;         /* the running round that the client has acted on, or 0 */
    uint32_t interrupted_assignment; /* to return to, once the teacher stops showing a board */
} ClassLink;

/* A change from one node of a fleet to another. It is all zeroes while there is none. */
typedef struct {
    uint64_t started_ms;
    uint32_t redirects, refusals;
} NodeChange;

typedef struct {
    ClientPhase phase;
    Error error; /* why it ended, or is reconnecting */
    RoomList room_list;
    ClientLeaderboards leaderboards;
    ServerInfo server_info;
    bool in_room;
    ClientRoom room;
    ClientClass class_state;
    ClassListing class_listing; /* as of the last `ask_classes` */
    ClassGameId class_game;
    /* The program sets this, so that a pupil is taken into each round and to each shown board. */
    bool follows_teacher;
    ServerConnection connection;
    Netcode netcode;
    uint32_t message_count; /* of those received, except the ones that come all the time */
    /* The remaining fields are private. */
    EventListener listener;
    Buffer login, join; /* encoded messages, kept for reconnecting; no `join` in the lobby */
    Identity identity;
    ClassLink class_link;
    char held_room[MAX_NAME + 1]; /* from the first `held_seat` that this client can take */
    bool is_join_alone;           /* `join` asks to play alone */
    bool is_link_closing;   /* the current link has the old key or code, or is to the old node */
    bool is_logged_in;      /* on the current link */
    bool is_receiving_room; /* between `enter` and `ready` */
    bool has_nodes;         /* `nodes` has come on the current link */
    bool was_redirected;    /* since the last login, so what is unanswered has been ignored */
    bool holds_commands;    /* until `enter` says whether the room remembers the earlier ones */
    NodeChange node_change;
    bool awaits_room_list;
    bool awaits_room;         /* the join that was sent after the login has not been answered */
    bool needs_barrier;       /* messages from before an outage may still be on their way */
    uint32_t barrier_token;   /* of the barrier that has not been answered, or 0 */
    Timeout catch_up_timeout; /* limits the wait for the room or the barrier's reply */
    SendQueue send_queue;
    uint64_t link_lost_ms;
    RoomList next_room_list;
    ClientRoom next_room;
    Recorder recorder;
    uint32_t tick_rate, last_command_number;
    LIST_OF(PendingCommand) pending_commands;
} Client;

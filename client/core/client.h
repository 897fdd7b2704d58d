/* The client side of the protocol, shared by the window and ferryctl. It logs in, joins a room and
 * sends commands. After a lost connection it logs in, joins and resends by itself. It decides no
 * rule of the game. Requests are queued so that they stay within the server's rate limit.
 *
 * A Client is used from one thread, owns everything in it, and must not move between client_start
 * and client_stop. The program calls client_update often and reads the public fields. A listener
 * may call any function here except client_update and client_stop. */
#pragma once

#include "client/core/identity.h"
#include "client/core/net/send_queue.h"
#include "client/core/net/server_connection.h"
#include "client/core/predict/netcode.h"
#include "client/core/recorder.h"
#include "client/core/state/leaderboards.h"
#include "client/core/state/room.h"
#include "client/core/state/room_list.h"

typedef struct {
    ServerConnectionDef connection;
    const char *name, *password;
    bool bot;
    IdentityDef identity; /* how to choose among the keys of the connection's profile */
    EventListener listener;
} ClientDef;

typedef struct {
    /* Play in the key's own unlisted room. Only `scene`, `scene_is_listed`, `practice` and `record`
     * apply. With no scene, it returns to the game in progress, if there is one. */
    bool alone;
    bool rejoin; /* with `alone`: start `scene` only if there is no game to return to */
    const char *room, *password;
    bool spectate;
    bool create_only;   /* fail if the room already exists */
    const char *record; /* where to save the inputs, or NULL; borrowed until the room is left */
    /* These apply if there is no such room. */
    bool create;
    const char *scene;    /* an id or a path; NULL for the default */
    bool scene_is_listed; /* a server supplied the id, so it must never be read as a path */
    RoomMode mode;
    bool practice;
} JoinDef;

/* What the server said of itself at the latest login. It is all zeroes before the first. */
typedef struct {
    bool has_web;                    /* It serves the web client. */
    char link[MAX_WELCOME_LINK + 1]; /* to give out; if empty, use the address that was dialled */
    bool host_makes_rooms;           /* This client may not make rooms. It can change later. */
} ServerInfo;

typedef enum { CLIENT_CONNECTING, CLIENT_ONLINE, CLIENT_RECONNECTING, CLIENT_ENDED } ClientPhase;

typedef struct {
    uint32_t number;
    Buffer frames;
    /* A `tally` takes one command for each page. The program knows only the first one's number. */
    bool is_tally;
    uint32_t first_number, after;
    Buffer rows;
    bool is_answered; /* the answer has arrived, and the listener has yet to be told */
    Error answer;     /* its reason is empty for success */
} PendingCommand;

typedef struct {
    ClientPhase phase;
    Error error; /* why it ended, or is reconnecting */
    RoomList room_list;
    ClientLeaderboards leaderboards;
    ServerInfo server_info;
    bool in_room;
    ClientRoom room;
    ServerConnection connection;
    Netcode netcode;
    /* The remaining fields are private. */
    EventListener listener;
    Buffer login, join; /* encoded messages, kept for reconnecting; no `join` in the lobby */
    Identity identity;
    char held_room[MAX_NAME + 1]; /* from the first `held_seat` that this client can take */
    bool is_join_alone;           /* `join` asks to play alone */
    bool is_changing_key;         /* the current link has the old key, and is closing */
    bool is_logged_in;            /* on the current link */
    bool is_receiving_room;       /* between `enter` and `ready` */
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

bool client_start(Client *client, const ClientDef *def, Error *err);

/* Leaves the room, and waits briefly for the server to receive that. */
void client_stop(Client *client);
/* The same without the wait. The caller must then close `connection`. */
void client_begin_stop(Client *client);

/* Receives messages, emits events, and sends what is due. It never blocks. */
void client_update(Client *client);

/* Leads to EVENT_ROOM_LIST. It does nothing unless the client is logged in. */
void client_request_room_list(Client *client);

/* Each leads to EVENT_QUERY_REPLY, and may be called before the client is online. The first takes
 * any `ask_` message, without a token. The second takes an id or a path that the user gave, and
 * the `earlier` of `ask_leaderboard`. */
bool client_ask(Client *client, const Message *request, Error *err);
bool client_ask_leaderboard(Client *client, const char *id_or_path, uint32_t earlier, Error *err);

/* Leads to EVENT_ENTERED or EVENT_NOT_JOINED. It may be called before the client is online. If the
 * room needs another of the profile's keys, the client connects again, with a new EVENT_ONLINE. */
bool client_join(Client *client, const JoinDef *def, Error *err);
void client_leave(Client *client);

/* Each returns the number that its EVENT_ANSWER will carry, or 0 on an error. */
uint32_t client_command(Client *client, const Message *action, Error *err);
uint32_t client_change_scene(Client *client, const char *id_or_path, Error *err);

bool client_command_is_pending(const Client *client, uint32_t number);

/* Sets the player's controls, which hold until the next call. */
void client_set_input(Client *client, RawInput raw);

/* Returns the game as it should be drawn now. The client must be in a room. */
RenderState client_render_state(Client *client);

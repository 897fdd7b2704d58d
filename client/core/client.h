/* A player's side of the protocol, with no window or terminal: it logs in, joins a room, numbers
 * commands, and after a lost connection does all three again by itself. It decides no rule.
 * What is asked faster than the server allows waits its turn.
 *
 * The program keeps a Client at one address from client_start until client_stop, calls
 * client_update often, and reads the fields above the line. A listener may call anything here
 * but client_update and client_stop. */
#pragma once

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
    EventListener listener;
} ClientDef;

typedef struct {
    const char *room, *password;
    bool spectate;
    bool create_only;   /* refuse a room that is already there */
    const char *record; /* where to save the inputs, or NULL; it must outlast the stay */
    /* If there is no such room: */
    bool create;
    const char *scene;    /* an id or a path; NULL for the default */
    bool scene_is_listed; /* a server named it, so it must never be taken for a path */
    RoomMode mode;
    bool practice;
} JoinDef;

typedef enum { CLIENT_CONNECTING, CLIENT_ONLINE, CLIENT_RECONNECTING, CLIENT_ENDED } ClientPhase;

typedef struct {
    uint32_t number;
    Buffer frames;
} PendingCommand;

typedef struct {
    ClientPhase phase;
    Error error; /* why it ended, or is reconnecting */
    RoomList room_list;
    ClientLeaderboards leaderboards;
    bool in_room;
    ClientRoom room;
    ServerConnection connection;
    Netcode netcode;
    /* ---------------------------------------------------------------------------------------- */
    EventListener listener;
    Buffer login, join;     /* frames, kept for reconnecting; `join` is empty in the lobby */
    bool is_logged_in;      /* on the present link */
    bool is_receiving_room; /* between `enter` and `ready` */
    bool awaits_room_list;
    SendQueue send_queue;
    uint32_t tick_rate;
    uint64_t reconnecting_since_ms;
    RoomList next_room_list;
    ClientRoom next_room;
    Recorder recorder;
    uint32_t last_command_number;
    LIST_OF(PendingCommand) pending_commands;
} Client;

bool client_start(Client *client, const ClientDef *def, Error *err);

/* Leaves its room, and waits briefly for the server to hear that. */
void client_stop(Client *client);

/* Receives, tells the listener, and sends. Never waits. */
void client_update(Client *client);

/* Raises EVENT_ROOM_LIST. Does nothing unless online. */
void client_request_room_list(Client *client);

/* Each raises EVENT_QUERY_REPLY, and may be called before it is online. The first takes any of the
 * protocol's questions, without a token; the second an id or a path that the user gave. */
bool client_ask(Client *client, const Message *request, Error *err);
bool client_ask_leaderboard(Client *client, const char *id_or_path, Error *err);

/* From the lobby, or before it is online. Raises EVENT_ENTERED or EVENT_NOT_JOINED. */
bool client_join(Client *client, const JoinDef *def, Error *err);
void client_leave(Client *client);

/* Each gives the number that its EVENT_ANSWER will carry, or 0 and a refusal. */
uint32_t client_command(Client *client, const Message *action, Error *err);
uint32_t client_change_scene(Client *client, const char *id_or_path, Error *err);

/* Whether the command with that number has yet to be answered. */
bool client_command_is_pending(const Client *client, uint32_t number);

/* What the player asks of their mover, from now until the next wish. */
void client_set_input(Client *client, RawInput raw);

/* The game as it should be drawn now. Only while in a room. */
RenderState client_render_state(Client *client);

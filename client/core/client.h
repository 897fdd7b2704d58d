/* A player's side of the protocol, with no window or terminal: it logs in, joins a room, numbers
 * commands, and after a lost connection does all three again by itself. It decides no rule.
 * What is asked faster than the server allows waits its turn.
 *
 * The program keeps a Client at one address from client_start until client_stop, calls
 * client_update often, and reads the fields above the line. A listener may call anything here
 * but client_update and client_stop. */
#pragma once

#include "client/core/net/connection.h"
#include "client/core/net/send_queue.h"
#include "client/core/predict/netcode.h"
#include "client/core/recorder.h"
#include "client/core/state/leaderboards.h"
#include "client/core/state/room.h"
#include "client/core/state/room_list.h"

typedef struct {
    UplinkPlan uplink;
    const char *name, *password;
    bool bot;
    Listener listener;
} ClientPlan;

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
} JoinPlan;

typedef enum { CLIENT_CONNECTING, CLIENT_ONLINE, CLIENT_RECONNECTING, CLIENT_ENDED } ClientPhase;

typedef struct {
    uint32_t number;
    Buffer frames;
} SentCommand;

typedef struct {
    ClientPhase phase;
    Refusal trouble; /* why it ended, or is reconnecting */
    Listing listing;
    Records records;
    bool in_room;
    RoomView room;
    Uplink uplink;
    Pilot pilot;
    /* ---------------------------------------------------------------------------------------- */
    Listener listener;
    Buffer login, join; /* frames, kept for reconnecting; `join` is empty in the lobby */
    bool welcomed;      /* on the present link */
    bool greeting;      /* between `enter` and `ready` */
    bool awaits_listing;
    Pacer pacer;
    uint32_t tick_rate;
    uint64_t troubled_since_ms;
    Listing next_listing;
    RoomView next_room;
    Recorder recorder;
    uint32_t last_number;
    LIST_OF(SentCommand) unanswered;
} Client;

bool client_start(Client *client, const ClientPlan *plan, Refusal *why);

/* Leaves its room, and waits briefly for the server to hear that. */
void client_stop(Client *client);

/* Receives, tells the listener, and sends. Never waits. */
void client_update(Client *client);

/* Raises EVENT_LISTED. Does nothing unless online. */
void client_list(Client *client);

/* Each raises EVENT_RECORDS, and may be called before it is online. The first takes any of the
 * protocol's questions, without a token; the second an id or a path that the user gave. */
bool client_ask(Client *client, const Message *question, Refusal *why);
bool client_ask_leaderboard(Client *client, const char *id_or_path, Refusal *why);

/* From the lobby, or before it is online. Raises EVENT_ENTERED or EVENT_NOT_JOINED. */
bool client_join(Client *client, const JoinPlan *plan, Refusal *why);
void client_leave(Client *client);

/* Each gives the number that its EVENT_ANSWER will carry, or 0 and a refusal. */
uint32_t client_command(Client *client, const Message *action, Refusal *why);
uint32_t client_change_scene(Client *client, const char *id_or_path, Refusal *why);

/* Whether the command with that number has yet to be answered. */
bool client_awaits(const Client *client, uint32_t number);

/* What the player asks of their mover, from now until the next wish. */
void client_wish(Client *client, Wish wish);

/* The game as it should be drawn now. Only while in a room. */
Picture client_picture(Client *client);

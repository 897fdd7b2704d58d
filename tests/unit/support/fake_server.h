/* A Server with fake clients and a fake database, which a test drives one tick at a time. There is
 * one global instance, which SERVER_TEST sets up and tears down. */
#pragma once

#include "client/core/state/room.h"
#include "server/lobby/dispatch.h"
#include "server/lobby/server.h"
#include "tests/unit/support/games.h"

enum { MAX_CLIENTS = 80, MAX_COMMANDS = 4096, MAX_IDS = 4096 };
enum { DAY_MS = 24 * 3600 * 1000 };

/* A fake client, with everything that it has been sent. */
typedef struct {
    Session *session; /* NULL while it is not connected */
    char name[16];
    uint32_t run;
    bool resumed;
    Buffer received; /* the names of messages since `take_received` was last called */
    uint32_t id, owner, spectators;
    Part part;
    bool knows[MAX_IDS]; /* indexed by member id */
    char shown_name[MAX_NAME + 1], scene[MAX_ID + 1], not_joined[MAX_REASON + 1];
    char notice[MAX_REASON + 1]; /* the reason of the latest notice */
    Buffer log;                  /* of the latest game, if it records */
    Message state;               /* without its view */
    Buffer view;
    ClientRoom room;         /* the room as a real client holds it */
    uint64_t games_received; /* a bit for each game whose state, poses or moves it was sent */
    uint32_t last_command_number;
    uint8_t answers[MAX_COMMANDS]; /* the number of answers to each command number */
    char reasons[MAX_COMMANDS][20];
} Client;

typedef enum { DISK_WORKS, DISK_FAILS, DISK_STALLS } DiskMode;

/* A room in the fake database. */
typedef struct {
    EncodedRoom bytes;
    SavedRoom decoded; /* all zeroes until a test asks for it */
} StoredRoom;

typedef struct {
    Settings settings;
    Server server;
    DiskMode disk;
    LoadStatus load_status; /* how the loading of a stored room ends */
    LIST_OF(StoredRoom) stored;
    RoundList rounds;
    Client *clients[MAX_CLIENTS];
    size_t client_count;
} FakeServer;

extern FakeServer fake;

int fake_server_setup(void **unused);
int fake_server_teardown(void **unused);
#define SERVER_TEST(name)                                                                          \
    cmocka_unit_test_setup_teardown(name, fake_server_setup, fake_server_teardown)

/* Each tick first waits for the solver threads, so that a test does not depend on their timing. */
void tick(uint32_t count);
void pass_time(uint64_t ms);

/* Ends the write that a stalled disk is holding. */
void finish_write(bool written);

/* Both decode a room of the fake database, which stays valid until the next write. The first
 * returns NULL if the room has never been stored. */
const SavedRoom *stored_room(const Room *room);
const SavedRoom *stored_room_at(size_t index);

/* Fails unless replaying the game's log gives the game's state. */
void assert_log_leads_to_state(const Game *game, bool practice);

/* Creates a client with a key of its own, and logs it in. */
Client *new_client(const char *name);
void log_in(Client *client);
void disconnect_client(Client *client);
void send_to_server(Client *client, Message message);
void join(Client *client, const char *room, bool spectate);
void join_race(Client *client, const char *room, const char *scene, bool spectate);
void upload(Client *client, const char *keys);

/* Creates a client that joins "main", runs a tick, and clears what every client has heard. */
Client *enter(const char *name, bool spectate);

/* These send a command. The first three return its number. */
uint32_t command(Client *client, Message action);
uint32_t command_of_type(Client *client, MessageType type);
uint32_t move(Client *client, const char *words);
void send_numbered(Client *client, uint32_t number, Message action);

/* Returns "ok", the reason for the failure, or "unanswered". */
const char *outcome(const Client *client, uint32_t number);

/* Runs one tick, and returns the outcome. */
const char *outcome_after_tick(const Client *client, uint32_t number);

/* These run ticks until the command is answered, and return the outcome. */
const char *await_outcome(const Client *client, uint32_t number);
const char *run_action_of_type(Client *client, MessageType type);
const char *run_action(Client *client, Message action);

/* Returns the bytes that the client is charged for an action, which must succeed. */
size_t bytes_charged_for(Client *client, Message action);

/* Makes moves that are separated by semicolons, each of which must succeed. */
void make_moves(Client *client, const char *moves);

/* Returns the names of the messages received since the last call, such as "did state answer". */
const char *take_received(Client *client);

Room *room_of(const Client *client);
Game *game_of(const Client *client);

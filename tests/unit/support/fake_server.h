/* A lobby with fake clients and a fake store, driven a tick at a time. Tests share the one stage,
 * which SERVER_TEST builds and takes down. */
#pragma once

#include "client/core/state/room.h"
#include "server/lobby/server.h"
#include "tests/unit/support/games.h"

enum { MAX_CLIENTS = 80, MAX_COMMANDS = 4096, MAX_IDS = 4096 };

/* All that a client has been told. */
typedef struct {
    Session *session; /* NULL while it is not connected */
    char name[16];
    uint32_t run;
    bool resumed;
    Buffer heard; /* the names of messages since `heard` was last called */
    uint32_t id, owner, spectators;
    Part part;
    bool knows[MAX_IDS]; /* the members that it was told of */
    char shown_name[MAX_NAME + 1], scene[MAX_ID + 1], not_joined[MAX_REASON + 1];
    char notice[MAX_REASON + 1]; /* the reason of the latest */
    Buffer log;                  /* of the latest game, if it records */
    Message state;               /* without its view */
    Buffer view;
    ClientRoom room;         /* as a real client would hold it */
    uint64_t games_heard_of; /* a bit for each whose state, poses or moves it was sent */
    uint32_t last_command_number;
    uint8_t answers[MAX_COMMANDS]; /* how many came, by number */
    char reasons[MAX_COMMANDS][20];
} Client;

typedef enum { DISK_WORKS, DISK_FAILS, DISK_STALLS } DiskMode;

typedef struct {
    Settings settings;
    Server server;
    DiskMode disk;
    Client *clients[MAX_CLIENTS];
    size_t client_count;
} FakeServer;

extern FakeServer fake;

int fake_server_setup(void **unused);
int fake_server_teardown(void **unused);
#define SERVER_TEST(name)                                                                          \
    cmocka_unit_test_setup_teardown(name, fake_server_setup, fake_server_teardown)

/* Workers finish their studies before each tick, so a run does not depend on threads. */
void tick(uint32_t count);
void pass_time(uint64_t ms);

/* Ends the write that a stalled disk is holding. */
void finish_write(bool written);

/* A new client with a key of its own, logged in. */
Client *arrive(const char *name);
void log_in(Client *client);
void drop(Client *client);
void tell(Client *client, Message message);
void join(Client *client, const char *room, bool spectate);
void join_race(Client *client, const char *room, const char *scene, bool spectate);
void upload(Client *client, const char *keys);

/* Arrives, joins "main" and lets a tick pass. What everyone has heard so far is forgotten. */
Client *enter(const char *name, bool spectate);

/* Each gives the command's number. */
uint32_t command(Client *client, Message action);
uint32_t order(Client *client, MessageType type);
uint32_t move(Client *client, const char *words);
void send_numbered(Client *client, uint32_t number, Message action);

/* "ok", the reason, or "unanswered". */
const char *outcome(const Client *client, uint32_t number);

/* Lets a tick pass first. */
const char *answer_to(const Client *client, uint32_t number);

/* Lets ticks pass until it is answered. */
const char *finished(const Client *client, uint32_t number);
const char *ask(Client *client, MessageType type);
const char *ask_for(Client *client, Message action);

/* The bytes that its sender is charged for an action, which must be accepted. */
size_t output_for(Client *client, Message action);

/* Makes moves that are parted by semicolons, each of which must be accepted. */
void make_moves(Client *client, const char *moves);

/* Such as "did state answer". */
const char *heard(Client *client);

Room *room_of(const Client *client);
Game *game_of(const Client *client);

/* Connects the Server to a data folder: locks it, loads its key and its database, writes the commit
 * queue to it, and serves the Server's Store from it. A Storage must stay at one address, and owns
 * the key and the database threads. With a `database`, the folder holds neither key nor data. */
#pragma once

#include "server/lobby/server.h"

/* Reads every stored room once after start-up, in steps, so that damage is reported early. */
typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to RoomChecker */
    RoomCheck check;
    struct Storage *storage;
} RoomChecker;

typedef struct Storage {
    DbJob job; /* first, so that a DbJob pointer can be cast to Storage */
    DbWorker worker;
    RoomChecker checker;
    Server *server;
    KeyPair keys;
    uv_loop_t *uv; /* whose thread pool decodes rooms; NULL before the start and after the stop */
    int lock;
    bool has_joined_fleet;
} Storage;

/* The server's time must already be set. */
bool storage_open(Storage *storage, Server *server, const char *folder, Error *err);

/* For a node of a fleet, once its address is set. It takes a lease, recovers the rooms that were
 * last at that address, and starts the fleet's database thread. */
bool storage_join_fleet(Storage *storage, Error *err);

/* Stored rooms are loaded and checked only between these two calls. */
void storage_start(Storage *storage, uv_loop_t *uv);
void storage_stop(Storage *storage);

/* Waits for the writes in progress. Call it before server_free. */
void storage_close(Storage *storage);

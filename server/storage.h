/* Connects the Server to a data folder: locks it, loads its database, and writes the commit queue
 * to it. A Storage must stay at one address, and owns the database thread. */
#pragma once

#include "server/lobby/server.h"

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to Storage */
    DbWorker worker;
    Server *server;
    int lock;
} Storage;

/* The server's time must already be set. */
bool storage_open(Storage *storage, Server *server, const char *folder, Error *err);

/* Waits for the writes in progress. Call it before server_free. */
void storage_close(Storage *storage);

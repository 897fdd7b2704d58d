/* Puts a data folder behind the lobby: locks it, brings its rooms back, and from then on writes the
 * store's commits to its database. The Archive stays at one address, and owns the lobby's Disk. */
#pragma once

#include "server/lobby/server.h"

typedef struct {
    DbJob job; /* first, so that the job leads back here */
    DbWorker disk;
    Server *server;
    int lock;
} Storage;

/* The lobby's time must have been set. */
bool storage_open(Storage *storage, Server *server, const char *folder, Error *err);

/* Waits for what is being written. Call it before closing the lobby. */
void storage_close(Storage *storage);

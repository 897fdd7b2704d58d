/* Puts a data folder behind the lobby: locks it, brings its rooms back, and from then on writes the
 * store's commits to its database. The Archive stays at one address, and owns the lobby's Disk. */
#pragma once

#include "server/lobby/lobby.h"

typedef struct {
    DiskJob job; /* first, so that the job leads back here */
    Disk disk;
    Lobby *lobby;
    int lock;
} Archive;

/* The lobby's time must have been set. */
bool archive_open(Archive *archive, Lobby *lobby, const char *folder, Refusal *why);

/* Waits for what is being written. Call it before closing the lobby. */
void archive_close(Archive *archive);

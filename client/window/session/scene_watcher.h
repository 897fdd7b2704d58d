/* A scene file that its author is working on: it is read again whenever it is saved, and replaces
 * its last version in the room. A Draft starts as all zeroes, which watches nothing. It borrows its
 * path and owns its faults. */
#pragma once

#include "client/core/client.h"

typedef struct {
    const char *path;
    Faults faults;      /* of the file as it is now */
    size_t first_fault; /* that is shown */
    bool is_in_room;    /* the room's scene is a version of it */
    /* ---------------------------------------------------------------------------------------- */
    uint64_t polled_ms;
    uint64_t glimpsed, loaded;        /* hashes of the file */
    uint64_t latest, offered, played; /* hashes of good scenes */
    bool is_due;                      /* the latest has yet to be offered */
} Draft;

/* Watches nothing if what was given is an id, or a pipe, which can be read only once. */
void draft_open(Draft *draft, const char *given);
void draft_close(Draft *draft);

/* Call often. `client` is NULL while it is not in a room. */
void draft_update(Draft *draft, Client *client);

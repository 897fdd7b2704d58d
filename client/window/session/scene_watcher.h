/* A scene file that its author is working on: it is read again whenever it is saved, and replaces
 * its last version in the room. A Draft starts as all zeroes, which watches nothing. It borrows its
 * path and owns its faults. */
#pragma once

#include "client/core/client.h"

typedef struct {
    const char *path;
    ErrorList errors;       /* of the file as it is now */
    size_t first_error_row; /* that is shown */
    bool is_in_room;        /* the room's scene is a version of it */
    /* ---------------------------------------------------------------------------------------- */
    uint64_t polled_ms;
    uint64_t polled_hash, loaded;     /* hashes of the file */
    uint64_t latest, offered, played; /* hashes of good scenes */
    bool is_due;                      /* the latest has yet to be offered */
} SceneWatcher;

/* Watches nothing if what was given is an id, or a pipe, which can be read only once. */
void scene_watcher_open(SceneWatcher *watcher, const char *given);
void scene_watcher_close(SceneWatcher *watcher);

/* Call often. `client` is NULL while it is not in a room. */
void scene_watcher_poll(SceneWatcher *watcher, Client *client);

/* Hot reload of a scene file. The file is read again whenever it is saved, and a good version
 * replaces the previous one in the room. A SceneWatcher starts as all zeroes, which watches
 * nothing. It borrows its path and owns its errors. */
#pragma once

#include "client/core/client.h"

typedef struct {
    const char *path;
    ErrorList errors; /* in the file as it is now */
    bool is_in_room;  /* the room's scene is a version of the file */

    /* The rest is private. */
    uint64_t polled_ms;
    uint64_t polled_hash, loaded_hash; /* of the file's bytes */
    uint64_t latest, sent, played;     /* hashes of good versions of the scene */
    bool needs_send;                   /* the latest has yet to be sent to the server */
} SceneWatcher;

/* Watches nothing if `given` is an id, or a pipe, which can be read only once. */
void scene_watcher_open(SceneWatcher *watcher, const char *given);
void scene_watcher_close(SceneWatcher *watcher);

/* Call in each frame. `client` is NULL while it is not in a room. */
void scene_watcher_poll(SceneWatcher *watcher, Client *client);

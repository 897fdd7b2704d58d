#include "client/window/session/scene_watcher.h"

#include "common/base/file.h"
#include "common/catalog/scene_open.h"
#include "common/math/hash.h"

#include <stdio.h>
#include <sys/stat.h>

enum { POLL_EVERY_MS = 150 };

/* Reading a pipe would use it up, or wait for ever. */
static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

/* The content is compared, since a time of change can be too coarse to tell two saves apart. */
static uint64_t hash_file(const char *path) {
    Buffer content = {0};
    Error err;
    bool is_read = file_read(path, MAX_SCENE, &content, &err);
    uint64_t hash = hash_bytes(is_read ? buffer_bytes(&content) : bytes_of_text(err.message));
    buffer_free(&content);
    return hash;
}

static uint64_t hash_of(const Scene *scene) {
    return hash_bytes(buffer_bytes(&scene->canonical));
}

static void load(SceneWatcher *watcher) {
    buffer_free(&watcher->errors.lines);
    watcher->errors = (ErrorList){0};
    watcher->first_error_row = 0;
    watcher->loaded = watcher->polled_hash;
    Scene *scene = scene_open(watcher->path, &watcher->errors);
    Error err;
    if (scene && !scene->kind->check_playable(scene->spec, &err))
        error_list_add(&watcher->errors, NULL, "%s", err.message);
    watcher->is_due = scene && watcher->errors.count == 0;
    if (watcher->is_due) watcher->latest = hash_of(scene);
    scene_release(scene);
    fputs(buffer_text(&watcher->errors.lines), stderr);
}

void scene_watcher_open(SceneWatcher *watcher, const char *given) {
    if (!given || !scene_is_path(given) || is_special(given)) return;
    *watcher = (SceneWatcher){given, .polled_hash = hash_file(given)};
    load(watcher);
}

void scene_watcher_close(SceneWatcher *watcher) {
    buffer_free(&watcher->errors.lines);
    *watcher = (SceneWatcher){0};
}

static void follow_room(SceneWatcher *watcher, Client *client) {
    uint64_t shown = hash_of(client->room.scene);
    if (shown == watcher->latest || shown == watcher->offered) watcher->played = shown;
    watcher->is_in_room = shown == watcher->played;
    if (!watcher->is_in_room || !watcher->is_due || shown == watcher->latest ||
        client->room.owner != client->room.you || client->phase != CLIENT_ONLINE)
        return;
    Error err;
    watcher->is_due = client_change_scene(client, watcher->path, &err) == 0;
    if (!watcher->is_due) watcher->offered = watcher->latest;
}

void scene_watcher_poll(SceneWatcher *watcher, Client *client) {
    if (!watcher->path || os_now_ms() - watcher->polled_ms < POLL_EVERY_MS) return;
    watcher->polled_ms = os_now_ms();
    if (is_special(watcher->path)) return;
    /* An editor may empty or remove the file on its way, so a change must outlast one poll. */
    uint64_t before = watcher->polled_hash;
    watcher->polled_hash = hash_file(watcher->path);
    if (watcher->polled_hash == before && before != watcher->loaded) load(watcher);
    if (client) follow_room(watcher, client);
}

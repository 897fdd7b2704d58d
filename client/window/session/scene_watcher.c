#include "client/window/session/scene_watcher.h"

#include "client/window/platform/files.h"
#include "client/window/platform/platform.h"
#include "common/catalog/scene_open.h"
#include "common/math/hash.h"

#include <stdio.h>

enum { POLL_EVERY_MS = 150 };

/* Reading a pipe would consume it, or block for ever. */
static bool is_special(const char *path) {
    return files_get_kind(path) == FILE_OTHER;
}

/* The content is compared, because modification times can be too coarse to tell saves apart. */
static uint64_t hash_file(const char *path) {
    Buffer content = {0};
    Error err;
    bool is_read = file_read(path, MAX_SCENE, &content, &err);
    uint64_t hash = hash_bytes(is_read ? buffer_bytes(&content) : bytes_of_text(err.message));
    buffer_free(&content);
    return hash;
}

static uint64_t hash_scene(const Scene *scene) {
    return hash_bytes(buffer_bytes(&scene->canonical));
}

static void load(SceneWatcher *watcher) {
    buffer_free(&watcher->errors.lines);
    watcher->errors = (ErrorList){0};
    watcher->loaded_hash = watcher->polled_hash;
    Scene *scene = scene_open(watcher->path, &watcher->errors);
    Error err;
    if (scene && !scene->kind->check_playable(scene->spec, &err))
        error_list_add(&watcher->errors, NULL, "%s", err.message);
    watcher->needs_send = scene && watcher->errors.count == 0;
    if (watcher->needs_send) watcher->latest = hash_scene(scene);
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

static void update_room(SceneWatcher *watcher, Client *client) {
    uint64_t in_room = hash_scene(client->room.scene);
    if (in_room == watcher->latest || in_room == watcher->sent) watcher->played = in_room;
    watcher->is_in_room = in_room == watcher->played;
    /* A new scene would end the round for everyone, so it waits until the round is over. */
    if (client->room.mode == MODE_RACE && client->room.race.phase == PHASE_RUNNING) return;
    if (!watcher->is_in_room || !watcher->needs_send || in_room == watcher->latest ||
        client->room.owner != client->room.you || client->phase != CLIENT_ONLINE)
        return;
    Error err;
    watcher->needs_send = client_change_scene(client, watcher->path, &err) == 0;
    if (!watcher->needs_send) watcher->sent = watcher->latest;
}

void scene_watcher_poll(SceneWatcher *watcher, Client *client) {
    if (!watcher->path || platform_now_ms() - watcher->polled_ms < POLL_EVERY_MS) return;
    watcher->polled_ms = platform_now_ms();
    if (is_special(watcher->path)) return;
    /* An editor may empty or remove the file as it saves, so a change must last for two polls. */
    uint64_t before = watcher->polled_hash;
    watcher->polled_hash = hash_file(watcher->path);
    if (watcher->polled_hash == before && before != watcher->loaded_hash) load(watcher);
    if (client) update_room(watcher, client);
}

#include "client/window/session/scene_watcher.h"

#include "common/base/file.h"
#include "common/math/hash.h"
#include "common/scene/open.h"

#include <stdio.h>
#include <sys/stat.h>

enum { POLL_EVERY_MS = 150 };

/* Reading a pipe would use it up, or wait for ever. */
static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

/* The content is compared, since a time of change can be too coarse to tell two saves apart. */
static uint64_t glimpse(const char *path) {
    Buffer content = {0};
    Refusal why;
    bool is_read = file_read(path, MAX_SCENE, &content, &why);
    uint64_t hash = hash_bytes(is_read ? buffer_bytes(&content) : bytes_of_text(why.message));
    buffer_free(&content);
    return hash;
}

static uint64_t hash_of(const Scene *scene) {
    return hash_bytes(buffer_bytes(&scene->canonical));
}

static void load(Draft *draft) {
    buffer_free(&draft->faults.lines);
    draft->faults = (Faults){0};
    draft->first_fault = 0;
    draft->loaded = draft->glimpsed;
    Scene *scene = scene_open(draft->path, &draft->faults);
    Refusal why;
    if (scene && !scene->kind->playable(scene->spec, &why))
        faults_add(&draft->faults, NULL, "%s", why.message);
    draft->is_due = scene && draft->faults.count == 0;
    if (draft->is_due) draft->latest = hash_of(scene);
    scene_release(scene);
    fputs(buffer_text(&draft->faults.lines), stderr);
}

void draft_open(Draft *draft, const char *given) {
    if (!given || !scene_is_path(given) || is_special(given)) return;
    *draft = (Draft){given, .glimpsed = glimpse(given)};
    load(draft);
}

void draft_close(Draft *draft) {
    buffer_free(&draft->faults.lines);
    *draft = (Draft){0};
}

static void follow_room(Draft *draft, Client *client) {
    uint64_t shown = hash_of(client->room.scene);
    if (shown == draft->latest || shown == draft->offered) draft->played = shown;
    draft->is_in_room = shown == draft->played;
    if (!draft->is_in_room || !draft->is_due || shown == draft->latest ||
        client->room.owner != client->room.you || client->phase != CLIENT_ONLINE)
        return;
    Refusal why;
    draft->is_due = client_change_scene(client, draft->path, &why) == 0;
    if (!draft->is_due) draft->offered = draft->latest;
}

void draft_update(Draft *draft, Client *client) {
    if (!draft->path || system_now_ms() - draft->polled_ms < POLL_EVERY_MS) return;
    draft->polled_ms = system_now_ms();
    if (is_special(draft->path)) return;
    /* An editor may empty or remove the file on its way, so a change must outlast one poll. */
    uint64_t before = draft->glimpsed;
    draft->glimpsed = glimpse(draft->path);
    if (draft->glimpsed == before && before != draft->loaded) load(draft);
    if (client) follow_room(draft, client);
}

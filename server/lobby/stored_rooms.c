#include "server/lobby/stored_rooms.h"

#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/lobby/sessions.h"
#include "server/room/lifecycle.h"

#include <stdlib.h>

enum { MAX_SCENE_COMPARISONS = 8, MAX_SMALL_ROOM_BYTES = 128 << 10 };

typedef struct PendingLoad {
    RoomLoad load; /* first, so that a RoomLoad pointer can be cast to PendingLoad */
    bool is_alone, is_cancelled, has_failed;
} PendingLoad;

const RoomSummary *stored_rooms_find(const Server *server, uint64_t name_hash) {
    for (size_t i = server->stored.rooms.count; i-- > 0;)
        if (server->stored.rooms.items[i].name_hash == name_hash)
            return &server->stored.rooms.items[i];
    return NULL;
}

static uint64_t expiry_s(const RoomSummary *summary) {
    return summary->is_occupied ? UINT64_MAX : summary->used_s + room_fate_seconds(summary->fate);
}

bool stored_rooms_add(Server *server, const RoomSummary *summary) {
    StoredRooms *stored = &server->stored;
    if (expiry_s(summary) < stored->next_expiry_s) stored->next_expiry_s = expiry_s(summary);
    if (!LIST_PUSH(stored->rooms, *summary)) return false;
    stored->alone_count += summary->is_alone;
    return true;
}

static PendingLoad *find_load(const Server *server, uint64_t name_hash) {
    for (size_t i = 0; i < server->stored.loads.count; i++) {
        PendingLoad *pending = server->stored.loads.items[i];
        if (pending->load.name.folded_hash == name_hash && !pending->is_cancelled) return pending;
    }
    return NULL;
}

/* Frees the summary, but leaves its place in the list. */
static void forget(Server *server, RoomSummary *summary) {
    PendingLoad *pending = find_load(server, summary->name_hash);
    if (pending) pending->is_cancelled = true;
    server->stored.alone_count -= summary->is_alone;
    room_summary_free(summary);
}

void stored_rooms_forget(Server *server, const RoomSummary *summary) {
    size_t index = (size_t)(summary - server->stored.rooms.items);
    forget(server, &server->stored.rooms.items[index]);
    LIST_REMOVE(server->stored.rooms, index);
}

static void delete_from_database(Server *server, const RoomSummary *summary) {
    RoomDeletion deletion = room_deletion(summary);
    log_rate_limited(LOG_INFO, "room \"%s\" closed", deletion.name.text);
    commit_queue_delete_room(&server->commits, deletion);
}

void stored_rooms_close(Server *server, const RoomSummary *summary) {
    delete_from_database(server, summary);
    stored_rooms_forget(server, summary);
}

void stored_rooms_set_aside(Server *server, const Name *name) {
    log_damaged_room(name);
    const RoomSummary *summary = stored_rooms_find(server, name->folded_hash);
    ClaimId claim =
        summary ? room_summary_claim(summary) : (ClaimId){CLAIM_ROOM, name->folded_hash};
    commit_queue_delete_room(&server->commits,
                             (RoomDeletion){*name, .sets_aside = true, .claim = claim});
    if (summary) stored_rooms_forget(server, summary);
}

/* ---- Loading ---- */

/* Uploads that differ only at their ends are slow to tell apart, so the search may give up. */
Scene *server_find_equal_scene(const Server *server, Bytes canonical, uint32_t revision) {
    const SceneList *listed = &server->catalog.scenes;
    const Scene *compared = NULL;
    for (size_t i = 0, comparisons = 0; i < listed->count + server->rooms.count; i++) {
        Scene *scene = i < listed->count ? listed->items[i]
                                         : server->rooms.items[i - listed->count]->saved.scene;
        if (scene == compared || scene->revision != revision ||
            scene->canonical.size != canonical.size)
            continue;
        if (bytes_equal(buffer_bytes(&scene->canonical), canonical)) return scene;
        if (i >= listed->count && ++comparisons == MAX_SCENE_COMPARISONS) break;
        compared = scene;
    }
    return NULL;
}

Room *stored_rooms_adopt(Server *server, RoomLoad *load) {
    const Scene *own = load->saved.scene;
    Scene *equal = server_find_equal_scene(server, buffer_bytes(&own->canonical), own->revision);
    if (equal) room_load_share_scene(load, equal);
    Room *room = room_restore(load, server->services);
    if (room && LIST_PUSH(server->rooms, room)) {
        room->emptied_ms = server->now_ms;
        return room;
    }
    if (room) room_destroy(room);
    return NULL;
}

static void destroy_load(Server *server, PendingLoad *pending) {
    size_t index = 0;
    while (server->stored.loads.items[index] != pending) index++;
    LIST_REMOVE(server->stored.loads, index);
    room_load_free(&pending->load);
    free(pending);
}

static bool take_loaded_room(Server *server, RoomLoad *load) {
    const RoomSummary *summary = stored_rooms_find(server, load->name.folded_hash);
    Room *room =
        room_summary_copy(summary, &load->stored.summary) ? stored_rooms_adopt(server, load) : NULL;
    if (!room) return error_set(&load->err, REASON_STORAGE, OUT_OF_MEMORY);
    stored_rooms_forget(server, summary);
    server_recover_loaded_members(server, room);
    return true;
}

static void finish_load(void *context, RoomLoad *load) {
    Server *server = context;
    PendingLoad *pending = (PendingLoad *)load;
    if (!pending->is_cancelled && load->status == LOAD_DAMAGED)
        stored_rooms_set_aside(server, &load->name);
    else if (!pending->is_cancelled)
        pending->has_failed = load->status == LOAD_FAILED || !take_loaded_room(server, load);
    if (!pending->has_failed) destroy_load(server, pending);
}

/* The limit bounds the memory that large scenes take. Small rooms whose players are waiting may
 * pass it, so that hundreds of them can move to this node at once. */
bool stored_rooms_may_load(const Server *server, const RoomSummary *summary) {
    bool is_urgent = summary->is_occupied && summary->bytes <= MAX_SMALL_ROOM_BYTES;
    return server->stored.loads.count < (is_urgent ? MAX_TAKEOVER_LOADS : MAX_ROOM_LOADS);
}

bool stored_rooms_load(Server *server, const RoomSummary *summary) {
    uint64_t name_hash = summary->name_hash;
    PendingLoad *pending = find_load(server, name_hash);
    if (pending) return pending->has_failed;
    if (!stored_rooms_may_load(server, summary)) return false;
    pending = calloc(1, sizeof *pending);
    if (!pending || !LIST_PUSH(server->stored.loads, pending)) {
        free(pending);
        return true;
    }
    pending->load = (RoomLoad){room_summary_name(summary), finish_load, .context = server};
    pending->is_alone = summary->is_alone;
    server->store.load_room(server->store.context, &pending->load);
    pending = find_load(server, name_hash);
    return !pending || pending->has_failed;
}

bool stored_rooms_has_load(const Server *server, const RoomSummary *summary) {
    return find_load(server, summary->name_hash) != NULL;
}

size_t stored_rooms_count_loads(const Server *server, bool is_alone) {
    size_t count = 0;
    for (size_t i = 0; i < server->stored.loads.count; i++)
        count += server->stored.loads.items[i]->is_alone == is_alone;
    return count;
}

bool stored_rooms_load_error(const Server *server, const RoomSummary *summary, Error *err) {
    const PendingLoad *pending = find_load(server, summary->name_hash);
    return error_set(err, REASON_STORAGE, "The server cannot read the room \"%s\" now, as %s.",
                     room_summary_name(summary).text,
                     pending && pending->has_failed ? pending->load.err.message : OUT_OF_MEMORY);
}

/* ---- Expiring ---- */

void stored_rooms_sweep(Server *server) {
    StoredRooms *stored = &server->stored;
    for (size_t i = stored->loads.count; i-- > 0;)
        if (stored->loads.items[i]->has_failed) destroy_load(server, stored->loads.items[i]);
    if (server->commits.uptime_s < stored->next_expiry_s) return;
    stored->next_expiry_s = UINT64_MAX;
    size_t kept = 0;
    for (size_t i = 0; i < stored->rooms.count; i++) {
        RoomSummary *summary = &stored->rooms.items[i];
        if (server->commits.uptime_s >= expiry_s(summary)) {
            delete_from_database(server, summary);
            forget(server, summary);
            continue;
        }
        if (expiry_s(summary) < stored->next_expiry_s) stored->next_expiry_s = expiry_s(summary);
        stored->rooms.items[kept++] = *summary;
    }
    stored->rooms.count = kept;
}

void stored_rooms_free(Server *server) {
    StoredRooms *stored = &server->stored;
    while (stored->loads.count > 0) destroy_load(server, stored->loads.items[0]);
    for (size_t i = 0; i < stored->rooms.count; i++) room_summary_free(&stored->rooms.items[i]);
    free(stored->rooms.items);
    free(stored->loads.items);
}

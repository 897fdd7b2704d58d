#include "server/lobby/room_quota.h"

#include "server/base/limits.h"
#include "server/lobby/rooms.h"

#include <string.h>

/* The rooms that one key, one address or everyone has made. */
typedef struct {
    uint32_t count, abandoned;
    ptrdiff_t oldest; /* of the abandoned ones that may give way */
} RoomUsage;

static void add(RoomUsage *usage, const Server *server, size_t index, bool may_evict) {
    const Room *room = server->rooms.items[index];
    usage->count += rooms_is_listed(server, room);
    if (!room_is_idle(room)) return;
    usage->abandoned++;
    if (may_evict && (usage->oldest == NO_ROOM ||
                      room->emptied_ms < server->rooms.items[usage->oldest]->emptied_ms))
        usage->oldest = (ptrdiff_t)index;
}

/* Others' rooms give way to an address's first room, and once they are old to any that it uses. */
static bool may_displace(const Server *server, const RoomUsage *address, const Room *room) {
    uint64_t minutes = (server->now_ms - room->emptied_ms) / 60000;
    return address->count == 0 ||
           (address->abandoned == 0 && minutes >= ROOM_EVICTION_GRACE_MINUTES);
}

bool room_quota_check(const Server *server, const Session *creator, ptrdiff_t *evict, Error *err) {
    RoomUsage key = {.oldest = NO_ROOM}, address = key, all = key;
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        add(&all, server, i, true);
        if (keys_equal(&room->creator, &creator->key)) add(&key, server, i, !room->policy.keep);
        if (strcmp(room->creator_address, creator->address) == 0)
            add(&address, server, i, !room->policy.keep);
    }
    uint32_t per_address = ROOMS_PER_SHARE * share_of(server->settings->max_per_address);
    *evict = key.oldest;
    if (key.count >= ROOMS_PER_KEY)
        return *evict != NO_ROOM ||
               error_set(err, REASON_TOO_MANY_ROOMS,
                         "You have made %d rooms that are kept or in use. Join one.",
                         ROOMS_PER_KEY);
    if (*evict == NO_ROOM) *evict = address.oldest;
    if (address.count >= per_address)
        return *evict != NO_ROOM ||
               error_set(err, REASON_TOO_MANY_ROOMS,
                         "Your address has made %u rooms that are kept or in use. Join one.",
                         per_address);
    if (server->rooms.count < server->settings->max_rooms) {
        *evict = NO_ROOM;
        return true;
    }
    if (*evict == NO_ROOM && all.oldest != NO_ROOM &&
        may_displace(server, &address, server->rooms.items[all.oldest]))
        *evict = all.oldest;
    return *evict != NO_ROOM || error_set(err, REASON_TOO_MANY_ROOMS,
                                          "This server has all the rooms it allows. Join one.");
}

/* A listed scene is in memory anyway. */
static size_t share_of_scene(const Server *server, const Scene *scene) {
    for (size_t i = 0; i < server->catalog.scenes.count; i++)
        if (server->catalog.scenes.items[i] == scene) return scene->canonical.size;
    return scene_memory_size(scene);
}

static size_t bytes_of(const Server *server, const Room *room) {
    size_t bytes = share_of_scene(server, room->scene) + room->results.size;
    if (room->first_scene != room->scene) bytes += share_of_scene(server, room->first_scene);
    for (size_t i = 0; i < room->games.count; i++)
        bytes += room->games.items[i].game.log.size + room->games.items[i].before_restart.log.size;
    return bytes;
}

ptrdiff_t room_quota_find_excess(const Server *server) {
    size_t total = 0, most = 0;
    ptrdiff_t largest = NO_ROOM;
    for (size_t i = 0; i < server->rooms.count; i++) {
        size_t bytes =
            room_is_idle(server->rooms.items[i]) ? bytes_of(server, server->rooms.items[i]) : 0;
        total += bytes;
        if (bytes <= most) continue;
        most = bytes;
        largest = (ptrdiff_t)i;
    }
    return total > MAX_ABANDONED_BYTES ? largest : NO_ROOM;
}

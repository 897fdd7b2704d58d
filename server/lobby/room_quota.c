#include "server/lobby/room_quota.h"

#include "server/base/limits.h"
#include "server/lobby/rooms.h"

#include <string.h>

/* The rooms that one key, one address or everyone has made. */
typedef struct {
    uint32_t count, abandoned;
    ptrdiff_t oldest; /* of the abandoned ones that may give way */
} Holding;

static void add(Holding *holding, const Lobby *lobby, size_t index, bool may_yield) {
    const Room *room = lobby->rooms.items[index];
    holding->count += directory_shows(lobby, room);
    if (!room_is_idle(room)) return;
    holding->abandoned++;
    if (may_yield && (holding->oldest == NO_ROOM ||
                      room->emptied_ms < lobby->rooms.items[holding->oldest]->emptied_ms))
        holding->oldest = (ptrdiff_t)index;
}

/* Others' rooms give way to an address's first room, and once they are old to any that it uses. */
static bool may_displace(const Lobby *lobby, const Holding *address, const Room *room) {
    uint64_t minutes = (lobby->now_ms - room->emptied_ms) / 60000;
    return address->count == 0 || (address->abandoned == 0 && minutes >= ROOM_IS_SAFE_FOR_MINUTES);
}

bool quota_allows_a_room(const Lobby *lobby, const Session *maker, ptrdiff_t *yields,
                         Refusal *why) {
    Holding key = {.oldest = NO_ROOM}, address = key, all = key;
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        const Room *room = lobby->rooms.items[i];
        add(&all, lobby, i, true);
        if (keys_equal(&room->maker, &maker->key)) add(&key, lobby, i, !room->policy.keep);
        if (strcmp(room->maker_address, maker->address) == 0)
            add(&address, lobby, i, !room->policy.keep);
    }
    uint32_t per_address = ROOMS_PER_SHARE * share_of(lobby->settings->max_per_address);
    *yields = key.oldest;
    if (key.count >= ROOMS_PER_KEY)
        return *yields != NO_ROOM ||
               refuse(why, REASON_TOO_MANY_ROOMS,
                      "You have made %d rooms that are kept or in use. Join one.", ROOMS_PER_KEY);
    if (*yields == NO_ROOM) *yields = address.oldest;
    if (address.count >= per_address)
        return *yields != NO_ROOM ||
               refuse(why, REASON_TOO_MANY_ROOMS,
                      "Your address has made %u rooms that are kept or in use. Join one.",
                      per_address);
    if (lobby->rooms.count < lobby->settings->max_rooms) {
        *yields = NO_ROOM;
        return true;
    }
    if (*yields == NO_ROOM && all.oldest != NO_ROOM &&
        may_displace(lobby, &address, lobby->rooms.items[all.oldest]))
        *yields = all.oldest;
    return *yields != NO_ROOM ||
           refuse(why, REASON_TOO_MANY_ROOMS, "This server has all the rooms it allows. Join one.");
}

/* A listed scene is in memory anyway. */
static size_t share_of_scene(const Lobby *lobby, const Scene *scene) {
    for (size_t i = 0; i < lobby->catalog.scenes.count; i++)
        if (lobby->catalog.scenes.items[i] == scene) return scene->canonical.size;
    return scene_bytes(scene);
}

static size_t bytes_of(const Lobby *lobby, const Room *room) {
    size_t bytes = share_of_scene(lobby, room->scene) + room->results.size;
    if (room->first_scene != room->scene) bytes += share_of_scene(lobby, room->first_scene);
    for (size_t i = 0; i < room->games.count; i++)
        bytes += room->games.items[i].game.log.size + room->games.items[i].earlier.log.size;
    return bytes;
}

ptrdiff_t quota_find_excess(const Lobby *lobby) {
    size_t total = 0, most = 0;
    ptrdiff_t largest = NO_ROOM;
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        size_t bytes =
            room_is_idle(lobby->rooms.items[i]) ? bytes_of(lobby, lobby->rooms.items[i]) : 0;
        total += bytes;
        if (bytes <= most) continue;
        most = bytes;
        largest = (ptrdiff_t)i;
    }
    return total > MOST_ABANDONED_BYTES ? largest : NO_ROOM;
}

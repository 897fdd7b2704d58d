#include "server/lobby/quotas.h"

#include "common/math/hash.h"
#include "server/base/limits.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/persist/commit.h"

typedef struct {
    uint64_t all, abandoned;
} Usage;

typedef struct {
    Usage address, server;
} RoomUsage;

uint64_t quotas_address_hash(const char *address) {
    return hash_bytes(bytes_of_text(address)) | 1;
}

static uint64_t server_quota(const Server *server) {
    return (uint64_t)server->settings->max_stored << 20;
}

/* Address 0 stands for all that was stored before addresses were, so it has no quota of its own. */
static uint64_t address_quota(const Server *server, uint64_t address) {
    return address ? server_quota(server) / ADDRESSES_TO_FILL_STORAGE : UINT64_MAX / 2;
}

static void add_usage(Usage *usage, uint64_t bytes, bool is_abandoned) {
    usage->all += bytes;
    usage->abandoned += is_abandoned ? bytes : 0;
}

static RoomUsage measure_rooms(const Server *server, uint64_t address) {
    RoomUsage usage = {0};
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        add_usage(&usage.server, room_stored_bytes(room), false);
        if (room->saved.maker_address == address)
            add_usage(&usage.address, room_stored_bytes(room), false);
    }
    for (size_t i = 0; i < server->stored.rooms.count; i++) {
        const RoomSummary *room = &server->stored.rooms.items[i];
        add_usage(&usage.server, room->bytes, room->fate != FATE_KEPT);
        if (room->address == address)
            add_usage(&usage.address, room->bytes, room->fate != FATE_KEPT);
    }
    return usage;
}

/* The newcomer's address gives way before any other. Within it, rooms that nobody asked to keep go
 * first, then the newcomer's own, and then the largest, so that a flood of uploads closes itself.
 * The higher rank goes first, and the older room if the ranks are equal. */
static uint64_t eviction_rank(const RoomSummary *room, uint64_t address, uint64_t maker) {
    if (room->address != address) return !room->keep;
    uint64_t group = 4U + 2U * !room->keep + (room->maker == maker);
    return group << 32 | room->bytes / STORED_ROOM_OVERHEAD;
}

static const RoomSummary *choose_room_to_close(const Server *server, uint64_t address,
                                               uint64_t maker) {
    const RoomSummary *chosen = NULL;
    uint64_t chosen_rank = 0;
    for (size_t i = 0; i < server->stored.rooms.count; i++) {
        const RoomSummary *room = &server->stored.rooms.items[i];
        uint64_t rank = eviction_rank(room, address, maker);
        if (room->fate == FATE_KEPT || (chosen && rank <= chosen_rank)) continue;
        chosen = room;
        chosen_rank = rank;
    }
    return chosen;
}

bool quotas_make_space(Server *server, uint64_t address, const PublicKey *maker, size_t bytes,
                       Error *err) {
    RoomUsage usage = measure_rooms(server, address);
    uint64_t own_quota = address_quota(server, address);
    if (usage.address.all - usage.address.abandoned + bytes > own_quota)
        return error_set(err, REASON_TOO_MANY_ROOMS,
                         "The rooms that were made from your address fill their share of the "
                         "server's storage. Stop keeping some, or ask the host to raise "
                         "--max-stored.");
    if (usage.server.all - usage.server.abandoned + bytes > server_quota(server))
        return error_set(err, REASON_TOO_MANY_ROOMS,
                         "Kept rooms fill the server's storage. Join a room, or ask the host to "
                         "raise --max-stored.");
    while (usage.address.all + bytes > own_quota ||
           usage.server.all + bytes > server_quota(server)) {
        const RoomSummary *room = choose_room_to_close(server, address, room_summary_maker(maker));
        usage.server.all -= room->bytes;
        usage.address.all -= room->address == address ? room->bytes : 0;
        stored_rooms_close(server, room);
    }
    return true;
}

bool quotas_check_load(const Server *server, const RoomSummary *room, Error *err) {
    return measure_rooms(server, room->address).address.all / MAX_QUOTA_OVERRUN <=
               address_quota(server, room->address) ||
           error_set(err, REASON_TOO_MANY_ROOMS,
                     "The room \"%s\" is safe, but cannot be opened now. The rooms that were made "
                     "from its address have grown far past their share of the server's storage. "
                     "Ask the host to close some, or to raise --max-stored.",
                     room_summary_name(room).text);
}

static bool check_scene(void *context, const Room *room, const Scene *scene, Error *err) {
    size_t old_size = room->saved.scene->canonical.size;
    /* The overhead that a room is charged covers a small difference. */
    return scene->canonical.size <= old_size + STORED_ROOM_OVERHEAD / 2 ||
           quotas_make_space(context, room->saved.maker_address, &room->saved.maker,
                             scene->canonical.size - old_size, err);
}

/* A round that has been allowed to start is always stored, so this looks only at earlier ones. */
static bool check_round(void *context, const Room *room, Error *err) {
    const Server *server = context;
    const ResultUsage *usage = &server->commits.result_usage;
    uint64_t address = room->saved.maker_address, own = 0, all = 0;
    for (size_t i = 0; i < usage->count; i++) {
        all += usage->items[i].bytes;
        own += usage->items[i].address == address ? usage->items[i].bytes : 0;
    }
    return (own < address_quota(server, address) && all < server_quota(server)) ||
           error_set(err, REASON_TOO_MANY_ROUNDS,
                     "%s Export old results and delete them with \"ferryctl results\", or ask the "
                     "host to raise --max-stored.",
                     all < server_quota(server)
                         ? "The results from this room's address fill their share of the server's "
                           "storage."
                         : "Results fill the server's storage.");
}

RoomQuotas quotas_for_rooms(Server *server) {
    return (RoomQuotas){server, check_scene, check_round};
}

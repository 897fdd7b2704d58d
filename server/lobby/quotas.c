#include "server/lobby/quotas.h"

#include "server/base/limits.h"
#include "server/fleet/claims.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/persist/commit.h"

/* In memory, there is space for a game of each connected client, for each seat that can be held,
 * and for one more of each client that is being stored or closed. */
enum { ALONE_ROOMS_PER_CLIENT = AWAY_PER_CLIENT + 2, ALONE_ROOMS_PER_SHARE = AWAY_PER_SHARE + 2 };

typedef struct {
    RoomBytes address, server;
} RoomUsage;

static uint64_t server_quota(const Server *server) {
    return (uint64_t)server->settings->max_stored << 20;
}

/* Address 0 stands for all that was stored before addresses were, so it has no quota of its own. */
static uint64_t address_quota(const Server *server, uint64_t address) {
    return address ? server_quota(server) / ADDRESSES_TO_FILL_STORAGE : UINT64_MAX / 2;
}

static void add_usage(RoomBytes *usage, uint64_t bytes, bool is_abandoned) {
    usage->all += bytes;
    usage->abandoned += is_abandoned ? bytes : 0;
}

/* The database's figures are from the latest claim, so this node may know of more by now. */
static void include_fleet(RoomBytes *own, RoomBytes fleet) {
    uint64_t own_in_use = own->all - own->abandoned, in_use = fleet.all - fleet.abandoned;
    *own =
        (RoomBytes){(own_in_use > in_use ? own_in_use : in_use) + fleet.abandoned, fleet.abandoned};
}

static RoomUsage measure_rooms(const Server *server, QuotaGroup group) {
    RoomUsage usage = {0};
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        if (room->saved.is_alone != group.is_alone || room->saved.work) continue;
        add_usage(&usage.server, room_stored_bytes(room), false);
        if (room->saved.maker_address == group.address)
            add_usage(&usage.address, room_stored_bytes(room), false);
    }
    for (size_t i = 0; i < server->stored.rooms.count; i++) {
        const RoomSummary *room = &server->stored.rooms.items[i];
        if (room->is_alone != group.is_alone) continue;
        add_usage(&usage.server, room->bytes, room->fate != FATE_KEPT);
        if (room->address == group.address)
            add_usage(&usage.address, room->bytes, room->fate != FATE_KEPT);
    }
    const Fleet *fleet = &server->fleet;
    if (!fleet_is_on(fleet)) return usage;
    include_fleet(&usage.address, claims_address_bytes(fleet, group.is_alone, group.address));
    include_fleet(&usage.server, fleet->totals[group.is_alone].bytes);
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

static const RoomSummary *choose_room_to_close(const Server *server, QuotaGroup group,
                                               uint64_t maker) {
    const RoomSummary *chosen = NULL;
    uint64_t chosen_rank = 0;
    for (size_t i = 0; i < server->stored.rooms.count; i++) {
        const RoomSummary *room = &server->stored.rooms.items[i];
        uint64_t rank = eviction_rank(room, group.address, maker);
        if (room->is_alone != group.is_alone || room->fate == FATE_KEPT ||
            (chosen && rank <= chosen_rank))
            continue;
        chosen = room;
        chosen_rank = rank;
    }
    return chosen;
}

/* The database chooses the rooms, and they are closed a moment later. */
static bool evict_from_fleet(Server *server, QuotaGroup group, const PublicKey *maker,
                             size_t bytes) {
    RoomChoice choice = {ROOMS_TO_EVICT,
                         .is_alone = group.is_alone,
                         .address = group.address,
                         .maker = room_summary_maker(maker),
                         .address_bytes = address_quota(server, group.address) - bytes,
                         .server_bytes = server_quota(server) - bytes};
    return claims_take_rooms(&server->fleet, choice, NULL, NULL);
}

static bool error_too_many_alone(bool is_address, const char *flag, Error *err) {
    return error_set(err, REASON_TOO_MANY_ROOMS,
                     "Too many games are being played alone %s. Join a room, try again later, or "
                     "ask the host to raise %s.",
                     is_address ? "from your address" : "on this server", flag);
}

bool quotas_check_memory(const Server *server, QuotaGroup group, Error *err) {
    const Settings *settings = server->settings;
    size_t all = stored_rooms_count_loads(server, group.is_alone), own = 0;
    for (size_t i = 0; i < server->rooms.count; i++) {
        const SavedRoom *room = &server->rooms.items[i]->saved;
        all += room->is_alone == group.is_alone && !room->work;
        own += room->is_alone && room->maker_address == group.address;
    }
    if (!group.is_alone)
        return all < settings->max_rooms ||
               error_set(err, REASON_TOO_MANY_ROOMS,
                         "This server has all the rooms in use that it allows. Join one.");
    if (own >= (size_t)ALONE_ROOMS_PER_SHARE * share_of(settings->max_per_address))
        return error_too_many_alone(true, "--max-per-address", err);
    return all < (size_t)ALONE_ROOMS_PER_CLIENT * share_of(settings->max_clients) ||
           error_too_many_alone(false, "--max-clients", err);
}

bool quotas_check_class_games(const Server *server, Error *err) {
    size_t count = server->class_loads.count;
    for (size_t i = 0; i < server->rooms.count; i++)
        count += server->rooms.items[i]->saved.work != NULL;
    return count < (size_t)ALONE_ROOMS_PER_CLIENT * share_of(server->settings->max_clients) ||
           error_set(err, REASON_TOO_MANY_ROOMS,
                     "Too many games of classes are open on this server. Try again in a moment, or "
                     "ask the host to raise --max-clients.");
}

bool quotas_make_space(Server *server, QuotaGroup group, const PublicKey *maker, size_t bytes,
                       Error *err) {
    RoomUsage usage = measure_rooms(server, group);
    uint64_t own_quota = address_quota(server, group.address);
    bool is_address_full = usage.address.all - usage.address.abandoned + bytes > own_quota,
         is_server_full = usage.server.all - usage.server.abandoned + bytes > server_quota(server);
    if (group.is_alone && (is_address_full || is_server_full))
        return error_too_many_alone(is_address_full, "--max-stored", err);
    if (is_address_full)
        return error_set(err, REASON_TOO_MANY_ROOMS,
                         "The rooms that were made from your address fill their share of the "
                         "server's storage. Stop keeping some, or ask the host to raise "
                         "--max-stored.");
    if (is_server_full)
        return error_set(err, REASON_TOO_MANY_ROOMS,
                         "Kept rooms fill the server's storage. Join a room, or ask the host to "
                         "raise --max-stored.");
    while (usage.address.all + bytes > own_quota ||
           usage.server.all + bytes > server_quota(server)) {
        if (fleet_is_on(&server->fleet))
            return evict_from_fleet(server, group, maker, bytes) || error_out_of_memory(err);
        const RoomSummary *room = choose_room_to_close(server, group, room_summary_maker(maker));
        usage.server.all -= room->bytes;
        usage.address.all -= room->address == group.address ? room->bytes : 0;
        stored_rooms_close(server, room);
    }
    return true;
}

bool quotas_check_load(const Server *server, const RoomSummary *room, Error *err) {
    QuotaGroup group = {room->address, room->is_alone};
    return measure_rooms(server, group).address.all / MAX_QUOTA_OVERRUN <=
               address_quota(server, room->address) ||
           error_set(err, REASON_TOO_MANY_ROOMS,
                     "The room \"%s\" is safe, but cannot be opened now. The rooms that were made "
                     "from its address have grown far past their share of the server's storage. "
                     "Ask the host to close some, or to raise --max-stored.",
                     room_summary_name(room).text);
}

static bool check_scene(void *context, const Room *room, const Scene *scene, Error *err) {
    size_t old_size = room->saved.scene->canonical.size;
    QuotaGroup group = {room->saved.maker_address, room->saved.is_alone};
    /* The overhead that a room is charged covers a small difference. */
    return scene->canonical.size <= old_size + STORED_ROOM_OVERHEAD / 2 ||
           quotas_make_space(context, group, &room->saved.maker, scene->canonical.size - old_size,
                             err);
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

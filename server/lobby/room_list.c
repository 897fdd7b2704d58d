#include "server/lobby/room_list.h"

#include "server/fleet/claims.h"

size_t rooms_count(const Server *server) {
    size_t count = server->stored.rooms.count - server->stored.alone_count;
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        count += !room->saved.is_alone && !room->saved.work && !room_is_closing(room);
    }
    return count;
}

static RoomListing listing_of(const Room *room) {
    RoomListing listing = {saved_room_listing(&room->saved),
                           room->owner ? room->owner->name.text : "", room->saved.permissions.keep,
                           room->saved.permissions.locked, .is_alone = room->saved.is_alone};
    listing.listed.listed_room.players = room_count_players(room);
    listing.listed.listed_room.spectators = room_count_spectators(room);
    return listing;
}

/* One pass over the named rooms, or over the games played alone. */
typedef struct {
    const Server *server;
    bool is_alone;
    RoomVisitor *visit;
    void *context;
    size_t left;
} Pass;

static void add_room(Pass *pass, const RoomListing *room) {
    pass->visit(pass->context, room);
    pass->left--;
}

static RoomListing listing_of_summary(const RoomSummary *room) {
    return (RoomListing){room_summary_listing(room), "", room->keep, room->locked,
                         .is_alone = room->is_alone};
}

static void add_rooms_in_memory(Pass *pass, bool wants_empty) {
    const Server *server = pass->server;
    for (size_t i = 0; i < server->rooms.count && pass->left > 0; i++) {
        const Room *room = server->rooms.items[i];
        if (room->saved.is_alone != pass->is_alone || room->saved.work || room_is_closing(room) ||
            room->is_lost || (room->members.count == 0) != wants_empty)
            continue;
        RoomListing listing = listing_of(room);
        listing.node = server->fleet.self.address;
        add_room(pass, &listing);
    }
}

static void add_stored_rooms(Pass *pass) {
    const StoredRooms *stored = &pass->server->stored;
    for (size_t i = stored->rooms.count; i-- > 0 && pass->left > 0;) {
        if (stored->rooms.items[i].is_alone != pass->is_alone) continue;
        RoomListing listing = listing_of_summary(&stored->rooms.items[i]);
        add_room(pass, &listing);
    }
}

/* This node knows better than the directory what has become of the rooms that it holds. */
static void add_fleet_rooms(Pass *pass, bool wants_empty) {
    const Fleet *fleet = &pass->server->fleet;
    const ListedRoomList *rooms = &fleet->directories[pass->is_alone].rooms;
    for (size_t i = 0; i < rooms->count && pass->left > 0; i++) {
        const ListedRoom *room = &rooms->items[i];
        if (!room->node != wants_empty || claims_is_held(fleet, room_summary_claim(&room->summary)))
            continue;
        RoomListing listing = listing_of_summary(&room->summary);
        listing.listed.listed_room.players = room->occupancy.players;
        listing.listed.listed_room.spectators = room->occupancy.spectators;
        listing.owner = room->occupancy.owner;
        listing.node = room->node;
        add_room(pass, &listing);
    }
}

static void for_each_room(const Server *server, bool is_alone, RoomVisitor *visit, void *context) {
    Pass pass = {server, is_alone, visit, context, MAX_LISTED_ROOMS};
    add_rooms_in_memory(&pass, false);
    add_fleet_rooms(&pass, false);
    add_rooms_in_memory(&pass, true);
    add_stored_rooms(&pass);
    add_fleet_rooms(&pass, true);
}

void rooms_for_each_listed(const Server *server, RoomVisitor *visit, void *context) {
    for_each_room(server, false, visit, context);
}

void rooms_for_each_alone(const Server *server, RoomVisitor *visit, void *context) {
    for_each_room(server, true, visit, context);
}

static void append_room(void *frames, const RoomListing *room) {
    message_write(frames, &room->listed);
}

static void append_scene(void *frames, const Message *listed) {
    message_write(frames, listed);
}

void rooms_send_list(const Server *server, Session *session) {
    Buffer frames = {0};
    bool is_teacher = session->attendance.role == CLASS_TEACHER;
    if (!session_is_for_class(session)) rooms_for_each_listed(server, append_room, &frames);
    if (!session_is_for_class(session) || is_teacher)
        catalog_list(&server->catalog, append_scene, &frames);
    if (!frames.failed) session_send_frames(session, buffer_bytes(&frames));
    session_send(session, &(Message){.type = MSG_LIST_END});
    rate_limit_charge_output(&session->rate_limit, frames.size, server->rate_clock_ms);
    buffer_free(&frames);
}

#include "server/lobby/recovery.h"

#include "server/base/log.h"
#include "server/lobby/rooms.h"
#include "server/room/lifecycle.h"
#include "server/room/members/members.h"
#include "server/room/persist/commit.h"

static bool recover_member(Server *server, Room *room, const SavedMember *saved) {
    Session *session = server_get_session(server, &saved->key);
    if (!session) return false;
    /* The crash came as the client changed rooms, and only the new room had been stored since. */
    if (session->member) members_leave(session->member, server->now_ms);
    session_reset_instance(session, saved->client_instance);
    session->name = saved->wanted_name;
    session->bot = saved->bot;
    session_recover(session, saved->receipts);
    return members_recover(room, session, saved, server->now_ms);
}

/* A host's ban or kick is stored on its own, so a crash may have come before the room's next
 * commit. */
static void remove_banned(Server *server, Room *room) {
    for (size_t i = room->members.count; i-- > 0;) {
        Member *member = room->members.items[i];
        const PublicKey *key = &member->session->key;
        Error err;
        if (bans_match(&server->bans, BAN_LOGIN, key, "") ||
            !pending_kicks_check(&server->pending_kicks, key, member->client_instance, NULL,
                                 &err) ||
            !pending_kicks_check(&server->pending_kicks, key, member->client_instance,
                                 &room->saved.name, &err))
            members_leave(member, server->now_ms);
    }
}

static bool recover_room(Server *server, EncodedRoom *stored) {
    Room *room = room_load(stored, rooms_services(server));
    if (!room) return false;
    if (!server->settings->keep_rooms) {
        room_delete_stored(room);
        room_destroy(room);
        return true;
    }
    if (!LIST_PUSH(server->rooms, room)) {
        room_destroy(room);
        return false;
    }
    room->emptied_ms = server->now_ms;
    for (size_t i = 0; i < room->saved.members.count; i++)
        if (!recover_member(server, room, &room->saved.members.items[i])) return false;
    room->owner = room_find_member(room, room->saved.owner);
    room->creator = room->owner ? room->owner->session->key : room->saved.keeper;
    members_assign_seats(room);
    remove_banned(server, room);
    return true;
}

bool rooms_recover(Server *server, EncodedRoomList *stored) {
    for (size_t i = 0; i < stored->count; i++)
        if (!recover_room(server, &stored->items[i])) return false;
    size_t count = server->rooms.count;
    if (count > 0) log_line(LOG_INFO, "%zu %s back", count, count == 1 ? "room is" : "rooms are");
    return true;
}

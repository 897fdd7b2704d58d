#include "server/lobby/recovery.h"

#include "server/base/log.h"
#include "server/room/members/members.h"

static bool recover_member(Server *server, Room *room, const SavedMember *record) {
    Session *session = server_get_session(server, &record->key);
    if (!session) return false;
    /* They were changing rooms, and only the later one had been stored. */
    if (session->member) members_leave(session->member, server->now_ms);
    session_reset_instance(session, record->client_instance);
    session->name = record->wanted_name;
    session->bot = record->bot;
    session_recover(session, record->receipts);
    return members_recover(room, session, record, server->now_ms);
}

/* The host's word is stored by itself, so a crash may have come before the room's next commit. */
static void remove_banned(Server *server, Room *room) {
    for (size_t i = room->members.count; i-- > 0;) {
        Member *member = room->members.items[i];
        const PublicKey *key = &member->session->key;
        Error err;
        if (bans_match(&server->bans, BAN_LOGIN, key, "") ||
            !pending_kicks_check(&server->pending_kicks, key, member->client_instance, NULL,
                                 &err) ||
            !pending_kicks_check(&server->pending_kicks, key, member->client_instance, &room->name,
                                 &err))
            members_leave(member, server->now_ms);
    }
}

static bool recover_room(Server *server, const SavedRoom *record) {
    Room *room = room_recover(record, server_room_services(server));
    if (!room) return false;
    if (!LIST_PUSH(server->rooms, room)) {
        room_destroy(room);
        return false;
    }
    room->emptied_ms = server->now_ms;
    for (size_t i = 0; i < record->members.count; i++)
        if (!recover_member(server, room, &record->members.items[i])) return false;
    room->owner = members_find(room, record->owner);
    room->creator = room->owner ? room->owner->session->key : room->keeper;
    members_assign_seats(room);
    remove_banned(server, room);
    return true;
}

bool rooms_recover(Server *server) {
    CommitQueue *store = &server->commits;
    while (!server->settings->keep_rooms && store->rooms.count > 0)
        commit_queue_delete_room(store, &store->rooms.items[0].name);
    for (size_t i = 0; i < store->rooms.count; i++)
        if (!recover_room(server, &store->rooms.items[i])) return false;
    size_t count = server->rooms.count;
    if (count > 0) log_line(LOG_INFO, "%zu %s back", count, count == 1 ? "room is" : "rooms are");
    return true;
}

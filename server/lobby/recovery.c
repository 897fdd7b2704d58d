#include "server/lobby/recovery.h"

#include "server/base/log.h"
#include "server/room/members.h"

static bool recover_member(Lobby *lobby, Room *room, const MemberRecord *record) {
    Session *session = lobby_session_of(lobby, &record->key);
    if (!session) return false;
    /* They were changing rooms, and only the later one had been stored. */
    if (session->member) roster_leave(session->member, lobby->now_ms);
    session_begin_run(session, record->run);
    session->name = record->wanted_name;
    session->bot = record->bot;
    session_recover(session, record->receipts);
    return roster_recover(room, session, record, lobby->now_ms);
}

/* The host's word is stored by itself, so a crash may have come before the room's next commit. */
static void remove_the_unwelcome(Lobby *lobby, Room *room) {
    for (size_t i = room->members.count; i-- > 0;) {
        Member *member = room->members.items[i];
        const PublicKey *key = &member->session->key;
        Refusal why;
        if (sanctions_against(&lobby->sanctions, SANCTION_BAN, key, "") ||
            !dismissals_let_in(&lobby->dismissals, key, member->run, NULL, &why) ||
            !dismissals_let_in(&lobby->dismissals, key, member->run, &room->name, &why))
            roster_leave(member, lobby->now_ms);
    }
}

static bool recover_room(Lobby *lobby, const RoomRecord *record) {
    Room *room = room_recover(record, lobby_services(lobby));
    if (!room) return false;
    if (!LIST_PUSH(lobby->rooms, room)) {
        room_destroy(room);
        return false;
    }
    room->emptied_ms = lobby->now_ms;
    for (size_t i = 0; i < record->members.count; i++)
        if (!recover_member(lobby, room, &record->members.items[i])) return false;
    room->owner = roster_find(room, record->owner);
    room->maker = room->owner ? room->owner->session->key : room->keeper;
    roster_deal_seats(room);
    remove_the_unwelcome(lobby, room);
    return true;
}

bool lobby_recover(Lobby *lobby) {
    Store *store = &lobby->store;
    while (!lobby->settings->keep_rooms && store->rooms.count > 0)
        store_forget(store, &store->rooms.items[0].name);
    for (size_t i = 0; i < store->rooms.count; i++)
        if (!recover_room(lobby, &store->rooms.items[i])) return false;
    size_t count = lobby->rooms.count;
    if (count > 0) log_line(LOG_INFO, "%zu %s back", count, count == 1 ? "room is" : "rooms are");
    return true;
}

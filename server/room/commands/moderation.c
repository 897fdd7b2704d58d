#include "server/room/commands/moderation.h"

#include "server/base/log.h"
#include "server/room/members.h"
#include "server/room/sync/notify.h"

/* Gives NULL after filling in the request's refusal. */
static Member *other_member(Request *request, uint32_t id, const char *what) {
    if (!request_is_by_owner(request, what)) return NULL;
    Member *member = roster_find(request->room, id);
    if (member && member != request->member) return member;
    refuse(&request->why, REASON_BAD_COMMAND, "%s",
           member ? "That is you. Name someone else." : "They are not in the room.");
    return NULL;
}

bool moderation_kick(Request *request) {
    Room *room = request->room;
    const Member *member = other_member(request, request->action->kick.member, "kick someone");
    if (!member) return false;
    if (!key_list_add(&room->barred, &member->session->key))
        return refuse_for_memory(&request->why);
    room->unstored = room->may_hold_barred = true;
    request_tell_room(request);
    request_wait(request, UNTIL_GONE);
    request->answer->member = member->id;
    return true;
}

bool moderation_lock(Request *request) {
    Room *room = request->room;
    bool locks = request->action->lock.on;
    if (!request_is_by_owner(request, locks ? "lock it" : "unlock it")) return false;
    room->unstored = true;
    if (room->policy.locked == locks) return true;
    room->insiders.count = 0;
    for (size_t i = 0; locks && i < room->members.count && i < MOST_LISTED_KEYS; i++)
        if (!key_list_add(&room->insiders, &room->members.items[i]->session->key))
            return refuse_for_memory(&request->why);
    room->policy.locked = locks;
    room->heading_is_old = true;
    return true;
}

static void make_owner(Room *room, Member *member) {
    room->owner = member;
    room->heading_is_old = room->sights_are_old = true;
    if (!member || member->listed) return;
    member->listed = true;
    bulletin_member(room, member);
}

bool moderation_hand_over(Request *request) {
    Room *room = request->room;
    Member *heir = other_member(request, request->action->hand_over.member, "hand it over");
    if (!heir) return false;
    if (heir->away)
        return refuse(&request->why, REASON_AWAY, "%s is away. Wait until they are back.",
                      heir->name.text);
    if (!room->giver) room->giver = request->member->id;
    make_owner(room, heir);
    room->keeper = heir->session->key;
    room->unstored = true;
    return true;
}

static bool is_keeper(const Room *room, const Session *session) {
    return room->policy.keep && keys_equal(&session->key, &room->keeper);
}

void moderation_restore_owner(Room *room) {
    Member *owner = roster_find(room, room->committing_giver);
    if (!owner) owner = roster_find(room, room->giver);
    if (!owner) owner = room->owner;
    room->giver = room->committing_giver = 0;
    if (room->policy.keep) owner = NULL;
    for (size_t i = 0; i < room->members.count; i++)
        if (is_keeper(room, room->members.items[i]->session)) owner = room->members.items[i];
    make_owner(room, owner);
    if (!owner) roster_choose_owner(room);
}

static bool refuse_as_kicked(const Room *room, Refusal *why) {
    return refuse(why, REASON_KICKED, "You were kicked out of the room \"%s\" by its owner.",
                  room->name.text);
}

bool moderation_admits(const Room *room, const Session *session, Refusal *why) {
    if (session->member && session->member->room == room) return true;
    if (room->is_closed)
        return refuse(why, REASON_ROOM_CLOSED, "The host is just closing the room \"%s\".",
                      room->name.text);
    if (key_list_has(&room->barred, &session->key)) return refuse_as_kicked(room, why);
    return !room->policy.locked || is_keeper(room, session) ||
           key_list_has(&room->insiders, &session->key) ||
           refuse(why, REASON_ROOM_LOCKED, "The room \"%s\" is locked. Ask its owner to unlock it.",
                  room->name.text);
}

void moderation_put_out(Member *member, const Refusal *why, Dismissals *dismissals,
                        uint64_t now_ms) {
    const Session *session = member->session;
    dismissals_add(dismissals, &session->key, member->run, &member->room->name, why);
    if (!member->away)
        session_send(session,
                     &(Message){MSG_NOT_JOINED, .not_joined = {why->reason, why->message}});
    roster_leave(member, now_ms);
}

static void expel(Member *member, Dismissals *dismissals, uint64_t now_ms) {
    Room *room = member->room;
    log_rationed(LOG_INFO, "room \"%s\": \"%s\" was kicked", room->name.text, member->name.text);
    /* They came to own it while the kick was being stored, and could never return to it. */
    if (is_keeper(room, member->session)) room->policy.keep = false;
    Refusal why;
    refuse_as_kicked(room, &why);
    moderation_put_out(member, &why, dismissals, now_ms);
}

void moderation_expel(Room *room, Dismissals *dismissals, uint64_t now_ms) {
    if (!room->may_hold_barred) return;
    room->may_hold_barred = false;
    const RoomRecord *stored = store_find(room->store, &room->name);
    for (size_t i = room->members.count; i-- > 0;) {
        Member *member = room->members.items[i];
        if (!key_list_has(&room->barred, &member->session->key)) continue;
        if (stored && key_list_has(&stored->barred, &member->session->key))
            expel(member, dismissals, now_ms);
        else
            room->may_hold_barred = true;
    }
}

#include "server/room/commands/moderation.h"

#include "server/base/log.h"
#include "server/room/members/members.h"
#include "server/room/sync/notify.h"

/* Gives NULL after filling in the request's refusal. */
static Member *other_member(RoomCommand *cmd, uint32_t id, const char *what) {
    if (!require_owner(cmd, what)) return NULL;
    Member *member = members_find(cmd->room, id);
    if (member && member != cmd->member) return member;
    error_set(&cmd->err, REASON_BAD_COMMAND, "%s",
              member ? "That is you. Name someone else." : "They are not in the room.");
    return NULL;
}

bool on_kick(RoomCommand *cmd) {
    Room *room = cmd->room;
    const Member *member = other_member(cmd, cmd->action->kick.member, "kick someone");
    if (!member) return false;
    if (!key_list_add(&room->kicked, &member->session->key)) return error_out_of_memory(&cmd->err);
    room->dirty = room->has_kicked_members = true;
    command_notify_room(cmd);
    command_defer(cmd, UNTIL_GONE);
    cmd->answer->member = member->id;
    return true;
}

bool on_lock(RoomCommand *cmd) {
    Room *room = cmd->room;
    bool locks = cmd->action->lock.on;
    if (!require_owner(cmd, locks ? "lock it" : "unlock it")) return false;
    room->dirty = true;
    if (room->policy.locked == locks) return true;
    room->admitted.count = 0;
    for (size_t i = 0; locks && i < room->members.count && i < MAX_LISTED_KEYS; i++)
        if (!key_list_add(&room->admitted, &room->members.items[i]->session->key))
            return error_out_of_memory(&cmd->err);
    room->policy.locked = locks;
    room->info_changed = true;
    return true;
}

static void make_owner(Room *room, Member *member) {
    room->owner = member;
    room->info_changed = room->visibility_changed = true;
    if (!member || member->listed) return;
    member->listed = true;
    notify_member(room, member);
}

bool on_hand_over(RoomCommand *cmd) {
    Room *room = cmd->room;
    Member *heir = other_member(cmd, cmd->action->hand_over.member, "hand it over");
    if (!heir) return false;
    if (heir->away)
        return error_set(&cmd->err, REASON_AWAY, "%s is away. Wait until they are back.",
                         heir->name.text);
    if (!room->giver) room->giver = cmd->member->id;
    make_owner(room, heir);
    room->keeper = heir->session->key;
    room->dirty = true;
    return true;
}

static bool is_keeper(const Room *room, const Session *session) {
    return room->policy.keep && keys_equal(&session->key, &room->keeper);
}

void moderation_restore_owner(Room *room) {
    Member *owner = members_find(room, room->committing_giver);
    if (!owner) owner = members_find(room, room->giver);
    if (!owner) owner = room->owner;
    room->giver = room->committing_giver = 0;
    if (room->policy.keep) owner = NULL;
    for (size_t i = 0; i < room->members.count; i++)
        if (is_keeper(room, room->members.items[i]->session)) owner = room->members.items[i];
    make_owner(room, owner);
    if (!owner) members_choose_owner(room);
}

static bool refuse_as_kicked(const Room *room, Error *err) {
    return error_set(err, REASON_KICKED, "You were kicked out of the room \"%s\" by its owner.",
                     room->name.text);
}

bool moderation_check_entry(const Room *room, const Session *session, Error *err) {
    if (session->member && session->member->room == room) return true;
    if (room->is_closed)
        return error_set(err, REASON_ROOM_CLOSED, "The host is just closing the room \"%s\".",
                         room->name.text);
    if (key_list_has(&room->kicked, &session->key)) return refuse_as_kicked(room, err);
    return !room->policy.locked || is_keeper(room, session) ||
           key_list_has(&room->admitted, &session->key) ||
           error_set(err, REASON_ROOM_LOCKED,
                     "The room \"%s\" is locked. Ask its owner to unlock it.", room->name.text);
}

void moderation_remove_member(Member *member, const Error *err, PendingKicks *dismissals,
                              uint64_t now_ms) {
    const Session *session = member->session;
    pending_kicks_add(dismissals, &session->key, member->client_instance, &member->room->name, err);
    if (!member->away)
        session_send(session,
                     &(Message){MSG_NOT_JOINED, .not_joined = {err->reason, err->message}});
    members_leave(member, now_ms);
}

static void expel(Member *member, PendingKicks *dismissals, uint64_t now_ms) {
    Room *room = member->room;
    log_rate_limited(LOG_INFO, "room \"%s\": \"%s\" was kicked", room->name.text,
                     member->name.text);
    /* They came to own it while the kick was being stored, and could never return to it. */
    if (is_keeper(room, member->session)) room->policy.keep = false;
    Error err;
    refuse_as_kicked(room, &err);
    moderation_remove_member(member, &err, dismissals, now_ms);
}

void moderation_remove_kicked(Room *room, PendingKicks *dismissals, uint64_t now_ms) {
    if (!room->has_kicked_members) return;
    room->has_kicked_members = false;
    const SavedRoom *stored = store_find(room->store, &room->name);
    for (size_t i = room->members.count; i-- > 0;) {
        Member *member = room->members.items[i];
        if (!key_list_has(&room->kicked, &member->session->key)) continue;
        if (stored && key_list_has(&stored->kicked, &member->session->key))
            expel(member, dismissals, now_ms);
        else
            room->has_kicked_members = true;
    }
}

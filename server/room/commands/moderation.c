#include "server/room/commands/moderation.h"

#include "server/base/log.h"
#include "server/room/commands/handlers.h"
#include "server/room/members/members.h"
#include "server/room/persist/commit.h"

/* Finds the member that the owner's command names. Returns NULL after setting the error. */
static Member *find_target(RoomCommand *cmd, uint32_t id, const char *what) {
    if (!require_owner(cmd, what)) return NULL;
    Member *member = room_find_member(cmd->room, id);
    if (member && member != cmd->member) return member;
    error_set(&cmd->err, REASON_BAD_COMMAND, "%s",
              member ? "That is you. Name someone else." : "They are not in the room.");
    return NULL;
}

bool on_kick(RoomCommand *cmd) {
    Room *room = cmd->room;
    Member *member = find_target(cmd, cmd->action->kick.member, "kick someone");
    if (!member) return false;
    if (!key_list_has(&room->saved.kicked, &member->session->key))
        member->kicked_batch = room->outbox.open.number;
    if (!key_list_add(&room->saved.kicked, &member->session->key))
        return error_out_of_memory(&cmd->err);
    room_mark_dirty(room, ROOM_DIRTY);
    room->has_kicked_members = true;
    command_report(cmd, ABOUT_THE_ROOM);
    command_defer(cmd, UNTIL_GONE);
    cmd->reply->member = member->id;
    return true;
}

bool on_lock(RoomCommand *cmd) {
    Room *room = cmd->room;
    bool locks = cmd->action->lock.on;
    if (!require_owner(cmd, locks ? "lock it" : "unlock it")) return false;
    room_mark_dirty(room, ROOM_DIRTY);
    if (room->saved.permissions.locked == locks) return true;
    room->saved.admitted.count = 0;
    for (size_t i = 0; locks && i < room->members.count && i < MAX_LISTED_KEYS; i++)
        if (!key_list_add(&room->saved.admitted, &room->members.items[i]->session->key))
            return error_out_of_memory(&cmd->err);
    room->saved.permissions.locked = locks;
    room->info_changed = true;
    return true;
}

bool on_hand_over(RoomCommand *cmd) {
    Room *room = cmd->room;
    Member *new_owner = find_target(cmd, cmd->action->hand_over.member, "hand it over");
    if (!new_owner) return false;
    if (new_owner->away)
        return error_set(&cmd->err, REASON_AWAY, "%s is away. Wait until they are back.",
                         new_owner->name.text);
    room_commit_remember_owner(room);
    members_set_owner(room, new_owner);
    room->saved.permanent_owner = new_owner->session->key;
    room_mark_dirty(room, ROOM_DIRTY);
    return true;
}

static bool error_kicked(const Room *room, Error *err) {
    return error_set(err, REASON_KICKED, "You were kicked out of the room \"%s\" by its owner.",
                     room->saved.name.text);
}

bool moderation_check_entry(const Room *room, const Session *session, Error *err) {
    if (session->member && session->member->room == room) return true;
    if (room->is_closed)
        return error_set(err, REASON_ROOM_CLOSED, "The host is just closing the room \"%s\".",
                         room->saved.name.text);
    if (key_list_has(&room->saved.kicked, &session->key)) return error_kicked(room, err);
    return !room->saved.permissions.locked || is_permanent_owner(room, session) ||
           key_list_has(&room->saved.admitted, &session->key) ||
           error_set(err, REASON_ROOM_LOCKED,
                     "The room \"%s\" is locked. Ask its owner to unlock it.",
                     room->saved.name.text);
}

void moderation_remove_member(Member *member, const Error *err, PendingKicks *kicks,
                              uint64_t now_ms) {
    const Session *session = member->session;
    pending_kicks_add(kicks, &session->key, member->client_instance, &member->room->saved.name,
                      err);
    if (!member->away)
        session_send(session,
                     &(Message){MSG_NOT_JOINED, .not_joined = {err->reason, err->message}});
    members_leave(member, now_ms);
}

static void remove_kicked(Member *member, PendingKicks *kicks, uint64_t now_ms) {
    Room *room = member->room;
    log_rate_limited(LOG_INFO, "room \"%s\": \"%s\" was kicked", room->saved.name.text,
                     member->name.text);
    /* The member became the permanent owner while the kick was being stored, but cannot return. */
    if (is_permanent_owner(room, member->session)) room->saved.permissions.keep = false;
    Error err;
    error_kicked(room, &err);
    moderation_remove_member(member, &err, kicks, now_ms);
}

void moderation_remove_kicked(Room *room, PendingKicks *kicks, uint64_t now_ms) {
    if (!room->has_kicked_members) return;
    room->has_kicked_members = false;
    for (size_t i = room->members.count; i-- > 0;) {
        Member *member = room->members.items[i];
        if (!key_list_has(&room->saved.kicked, &member->session->key)) continue;
        if (room_batch_is_stored(room, member->kicked_batch))
            remove_kicked(member, kicks, now_ms);
        else
            room->has_kicked_members = true;
    }
}

#include "server/room/commands/moderation.h"

#include "common/text/unicode.h"
#include "server/base/log.h"
#include "server/room/commands/handlers.h"
#include "server/room/members/members.h"
#include "server/room/persist/commit.h"
#include "server/room/sync/knocks.h"

#include <string.h>

/* The list of admitted keys has space for as many again, whom the owner lets in later. */
enum { MAX_ADMITTED_MEMBERS = MAX_LISTED_KEYS / 2 };

enum { MIN_FINGERPRINT_START = 4 };

/* The command must be the owner's. */
static bool is_stand_in(const RoomCommand *cmd) {
    return !is_permanent_owner(cmd->room, cmd->member->session);
}

/* Finds the member that the owner's command names. Returns NULL after setting the error. */
static Member *find_target(RoomCommand *cmd, uint32_t id, const char *what) {
    if (!require_owner(cmd, what)) return NULL;
    Member *member = room_find_member(cmd->room, id);
    if (member && member != cmd->member) return member;
    error_set(&cmd->err, REASON_BAD_COMMAND, "%s",
              member ? "That is you. Name someone else." : "They are not in the room.");
    return NULL;
}

static bool add_kick(RoomCommand *cmd, Member *member) {
    Room *room = cmd->room;
    Kick kick = {.key = member->session->key, .is_by_stand_in = is_stand_in(cmd)};
    if (kick_list_has(&room->saved.kicked, &kick.key)) return true;
    if (room->saved.kicked.count == MAX_KICKS)
        return error_set(&cmd->err, REASON_NOT_ALLOWED,
                         "%d people are kicked out of this room, which is the most that it can "
                         "remember. Lock the room, and undo one of those kicks first.",
                         MAX_KICKS);
    text_copy(kick.name, sizeof kick.name, member->name.text);
    member->kicked_batch = room->outbox.open.number;
    return LIST_PUSH(room->saved.kicked, kick) || error_out_of_memory(&cmd->err);
}

bool on_kick(RoomCommand *cmd) {
    Room *room = cmd->room;
    Member *member = find_target(cmd, cmd->action->kick.member, "kick someone");
    if (!member) return false;
    if (is_stand_in(cmd) && room_belongs_to(room, &member->session->key))
        return error_set(&cmd->err, REASON_NOT_ALLOWED,
                         "You only stand in for the room's owner, so you cannot kick its maker.");
    if (!add_kick(cmd, member)) return false;
    room_mark_dirty(room, ROOM_DIRTY);
    room->has_kicked_members = true;
    command_report(cmd, ABOUT_THE_ROOM);
    command_defer(cmd, UNTIL_GONE);
    cmd->reply->member = member->id;
    return true;
}

static bool send_kicks(RoomCommand *cmd) {
    const KickList *kicks = &cmd->room->saved.kicked;
    Buffer rows = {0};
    for (const Kick *kick = kicks->items; kick && kick < kicks->items + kicks->count; kick++) {
        Fingerprint fingerprint = key_fingerprint(&kick->key);
        message_write(
            &rows, &(Message){MSG_KICKED_PERSON, .kicked_person = {kick->name, fingerprint.text}});
    }
    bool is_written = !rows.failed;
    if (is_written)
        outbox_post(&cmd->room->outbox, cmd->member->id,
                    (Message){MSG_KICKS, .kicks = {buffer_bytes(&rows)}});
    buffer_free(&rows);
    return is_written || error_out_of_memory(&cmd->err);
}

bool on_ask_kicks(RoomCommand *cmd) {
    return require_owner(cmd, "see who was kicked") && send_kicks(cmd);
}

/* `who` is a name or the start of a fingerprint. A whole fingerprint is longer than any name, so it
 * matches only its own key. */
static bool is_match(const char *who, const Name *name, const PublicKey *key) {
    Name wanted = name_from_text(who);
    size_t size = strlen(who);
    return (name->text[0] && names_look_alike(name, &wanted)) ||
           (size >= MIN_FINGERPRINT_START && strncmp(key_fingerprint(key).text, who, size) == 0);
}

/* Counts the kicks that match, and sets `index` to the last. */
static size_t match_kicks(const KickList *kicks, const char *who, size_t *index) {
    size_t count = 0;
    for (size_t i = 0; i < kicks->count; i++) {
        Name name = name_from_text(kicks->items[i].name);
        if (!is_match(who, &name, &kicks->items[i].key)) continue;
        *index = i;
        count++;
    }
    return count;
}

static bool find_kick(RoomCommand *cmd, size_t *index) {
    Buffer who = {0};
    text_clean_line(&who, cmd->action->unkick.who);
    size_t count = match_kicks(&cmd->room->saved.kicked, buffer_text(&who), index);
    if (count != 1)
        error_set(
            &cmd->err, REASON_BAD_COMMAND,
            count ? "More than one kick matches \"%s\". Give a fingerprint from the list of kicks."
                  : "Nobody with the name or fingerprint \"%s\" is kicked out of this room.",
            buffer_text(&who));
    buffer_free(&who);
    return count == 1;
}

static bool has_member(const Room *room, const PublicKey *key) {
    for (size_t i = 0; i < room->members.count; i++)
        if (keys_equal(&room->members.items[i]->session->key, key)) return true;
    return false;
}

bool on_unkick(RoomCommand *cmd) {
    SavedRoom *saved = &cmd->room->saved;
    size_t index = 0;
    if (!require_owner(cmd, "undo a kick") || !find_kick(cmd, &index)) return false;
    if (is_stand_in(cmd) && !saved->kicked.items[index].is_by_stand_in)
        return error_set(&cmd->err, REASON_NOT_ALLOWED,
                         "You only stand in for the room's owner, so you cannot undo their kick.");
    const PublicKey *key = &saved->kicked.items[index].key;
    if (has_member(cmd->room, key))
        return error_set(&cmd->err, REASON_BUSY, "That kick is still being stored. Try again.");
    if (saved->permissions.locked && !key_list_add(&saved->admitted, key))
        return error_out_of_memory(&cmd->err);
    LIST_REMOVE(saved->kicked, index);
    room_mark_dirty(cmd->room, ROOM_DIRTY);
    return send_kicks(cmd);
}

/* Returns NULL after setting the error. */
static const Knock *find_knock(RoomCommand *cmd) {
    const KnockList *knocks = cmd->room->services.knocks;
    const Knock *found = NULL;
    size_t count = 0;
    Buffer who = {0};
    text_clean_line(&who, cmd->action->admit.who);
    for (size_t i = 0; i < knocks->count; i++) {
        const Knock *knock = &knocks->items[i];
        if (!knock_is_waiting(cmd->room, knock) ||
            !is_match(buffer_text(&who), &knock->name, &knock->key))
            continue;
        found = knock;
        count++;
    }
    if (count != 1)
        error_set(&cmd->err, REASON_BAD_COMMAND,
                  count ? "More than one knock matches \"%s\". Give the start of a fingerprint."
                        : "Nobody with the name or fingerprint \"%s\" is knocking.",
                  buffer_text(&who));
    buffer_free(&who);
    return count == 1 ? found : NULL;
}

bool on_admit(RoomCommand *cmd) {
    const Knock *knock = require_owner(cmd, "let someone in") ? find_knock(cmd) : NULL;
    if (!knock) return false;
    if (!key_list_add(&cmd->room->saved.admitted, &knock->key))
        return error_out_of_memory(&cmd->err);
    room_mark_dirty(cmd->room, ROOM_DIRTY);
    knocks_notify(cmd->room);
    return true;
}

static bool admit_members(RoomCommand *cmd) {
    Room *room = cmd->room;
    for (size_t i = 0; i < room->members.count && i < MAX_ADMITTED_MEMBERS; i++)
        if (!key_list_add(&room->saved.admitted, &room->members.items[i]->session->key))
            return false;
    return !is_stand_in(cmd) || key_list_add(&room->saved.admitted, &room->saved.maker);
}

bool on_lock(RoomCommand *cmd) {
    Room *room = cmd->room;
    bool locks = cmd->action->lock.on;
    if (!require_owner(cmd, locks ? "lock it" : "unlock it")) return false;
    room_mark_dirty(room, ROOM_DIRTY);
    if (room->saved.permissions.locked == locks) return true;
    room->saved.admitted.count = 0;
    if (locks && !admit_members(cmd)) return error_out_of_memory(&cmd->err);
    room->saved.permissions.locked = locks;
    room->info_changed = true;
    return true;
}

bool on_hand_over(RoomCommand *cmd) {
    Room *room = cmd->room;
    Member *new_owner = find_target(cmd, cmd->action->hand_over.member, "hand it over");
    if (!new_owner) return false;
    if (kick_list_has(&room->saved.kicked, &new_owner->session->key))
        return error_set(&cmd->err, REASON_BAD_COMMAND, "%s has been kicked out.",
                         new_owner->name.text);
    if (new_owner->away)
        return error_set(&cmd->err, REASON_AWAY, "%s is away. Wait until they are back.",
                         new_owner->name.text);
    room_commit_remember_owner(room);
    if (!is_stand_in(cmd)) room->saved.permanent_owner = new_owner->session->key;
    members_set_owner(room, new_owner);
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
    if (kick_list_has(&room->saved.kicked, &session->key)) return error_kicked(room, err);
    return !room->saved.permissions.locked || is_permanent_owner(room, session) ||
           key_list_has(&room->saved.admitted, &session->key) ||
           error_set(err, REASON_ROOM_LOCKED,
                     "The room \"%s\" is locked. Ask its owner to unlock it.",
                     room->saved.name.text);
}

void moderation_remove_member(Member *member, const Error *err, PendingKicks *kicks,
                              uint64_t now_ms) {
    const Session *session = member->session;
    pending_kicks_add(kicks, &session->key, member->client_instance, room_kick_name(member->room),
                      err);
    members_remove(member, err, now_ms);
}

static void remove_kicked(Member *member, PendingKicks *kicks, uint64_t now_ms) {
    Room *room = member->room;
    log_rate_limited(LOG_INFO, "room \"%s\": \"%s\" was kicked", room->saved.name.text,
                     member->name.text);
    Error err;
    error_kicked(room, &err);
    moderation_remove_member(member, &err, kicks, now_ms);
}

void moderation_remove_kicked(Room *room, PendingKicks *kicks, uint64_t now_ms) {
    if (!room->has_kicked_members) return;
    room->has_kicked_members = false;
    for (size_t i = room->members.count; i-- > 0;) {
        Member *member = room->members.items[i];
        if (!kick_list_has(&room->saved.kicked, &member->session->key)) continue;
        if (room_batch_is_stored(room, member->kicked_batch))
            remove_kicked(member, kicks, now_ms);
        else
            room->has_kicked_members = true;
    }
}

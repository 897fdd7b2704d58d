#include "server/lobby/rooms.h"

#include "server/base/log.h"
#include "server/lobby/room_quota.h"
#include "server/room/commands/moderation.h"
#include "server/room/members.h"
#include "server/room/sync/log_stream.h"
#include "server/scenes/resolve.h"

#include <string.h>

bool directory_shows(const Lobby *lobby, const Room *room) {
    if (room->is_closed) return false;
    return room->members.count > 0 || (room_is_worth_keeping(room) &&
                                       lobby->now_ms - room->emptied_ms < UNFINISHED_ROOM_KEPT_MS);
}

Room *directory_find(const Lobby *lobby, const Name *name) {
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        Room *room = lobby->rooms.items[i];
        if (room->name.likeness == name->likeness && directory_shows(lobby, room)) return room;
    }
    return NULL;
}

static void close_room(Lobby *lobby, size_t index) {
    Room *room = lobby->rooms.items[index];
    log_rationed(LOG_INFO, "room \"%s\" closed", room->name.text);
    store_forget(&lobby->store, &room->name);
    room_destroy(room);
    LIST_REMOVE(lobby->rooms, index);
}

bool directory_finds_unused(const Lobby *lobby, const Room *room) {
    return room_is_idle(room) && !directory_shows(lobby, room);
}

void directory_close_unused(Lobby *lobby) {
    for (size_t i = lobby->rooms.count; i-- > 0;)
        if (directory_finds_unused(lobby, lobby->rooms.items[i])) close_room(lobby, i);
}

void directory_close_excess(Lobby *lobby) {
    for (ptrdiff_t index; (index = quota_find_excess(lobby)) != NO_ROOM;)
        close_room(lobby, (size_t)index);
}

static void add_listed(void *frames, const Message *listed) {
    message_write(frames, listed);
}

void directory_list_rooms(const Lobby *lobby, void (*send)(void *context, const Message *listed),
                          void *context) {
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        const Room *room = lobby->rooms.items[i];
        if (!directory_shows(lobby, room)) continue;
        send(context,
             &(Message){MSG_LISTED_ROOM, .listed_room = {
                                             .name = room->name.text,
                                             .scene = room->scene->id,
                                             .title = room->scene->title,
                                             .mode = room->mode,
                                             .players = roster_players(room),
                                             .seats = room->race ? MAX_SEATS : room->scene->players,
                                             .spectators = roster_spectators(room),
                                             .has_password = room->has_password,
                                         }});
    }
}

void directory_list(const Lobby *lobby, Session *session) {
    Buffer frames = {0};
    directory_list_rooms(lobby, add_listed, &frames);
    catalog_list(&lobby->catalog, add_listed, &frames);
    if (!frames.failed) session_send_frames(session, buffer_bytes(&frames));
    session_send(session, &(Message){.type = MSG_LIST_END});
    throttle_note_output(&session->throttle, frames.size, lobby->pace_ms);
    buffer_free(&frames);
}

static Room *create_room(Lobby *lobby, const Session *session, const Name *name,
                         const Message *join, Refusal *why) {
    /* Whoever sets up a race only to watch it is its teacher. */
    bool is_taught = join->join.mode == MODE_RACE && join->join.spectate;
    RoomPlan plan = {*name,
                     scene_choose(&lobby->catalog, session, join->join.scene, why),
                     join->join.mode,
                     join->join.practice,
                     join->join.password,
                     join->join.record,
                     is_taught ? &session->key : NULL};
    ptrdiff_t yields;
    if (!plan.scene || !room_mode_suits(join->join.mode, plan.scene, why) ||
        !quota_allows_a_room(lobby, session, &yields, why)) {
        scene_release(plan.scene);
        return NULL;
    }
    if (yields != NO_ROOM) close_room(lobby, (size_t)yields);

    Room *room = room_create(&plan, lobby_services(lobby));
    scene_release(plan.scene);
    if (!room || !LIST_PUSH(lobby->rooms, room)) {
        if (room) room_destroy(room);
        refuse_for_memory(why);
        return NULL;
    }
    room->maker = session->key;
    memcpy(room->maker_address, session->address, sizeof room->maker_address);
    log_rationed(LOG_INFO, "room \"%s\" opened with \"%s\"", name->text, room->scene->id);
    return room;
}

static Room *find_room(Lobby *lobby, const Name *name) {
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        Room *room = lobby->rooms.items[i];
        if (room->name.likeness != name->likeness) continue;
        if (!room_is_idle(room) || directory_shows(lobby, room)) return room;
        close_room(lobby, i);
        break;
    }
    return NULL;
}

static bool check_password(const Lobby *lobby, const Room *room, const Session *session,
                           Bytes offered, Refusal *why) {
    if (!room->has_password) return true;
    Allowance fresh = {0}, *guesses = session->origin ? &session->origin->room_guesses : &fresh;
    Guess guess = guess_password(guesses, &room->password, offered, lobby->pace_ms, why);
    if (guess != GUESS_WRONG) return guess == GUESS_RIGHT;
    return refuse(why, REASON_ROOM_PASSWORD, "%s Ask whoever made the room \"%s\" for it.",
                  offered.size ? "That is not the room's password." : "That room has a password.",
                  room->name.text);
}

static bool check_space(const Lobby *lobby, Room *room, bool spectate, Refusal *why) {
    return roster_make_space(room, spectate, lobby->now_ms) ||
           refuse(why, REASON_ROOM_FULL, "The room \"%s\" has all the %d spectators that it takes.",
                  room->name.text, MAX_SPECTATORS);
}

static void charge_for_letters(const Lobby *lobby, Session *session, const Room *room,
                               size_t first) {
    throttle_note_output(&session->throttle, outbox_weigh(&room->outbox, first, &room->members),
                         lobby->pace_ms);
}

void directory_leave(const Lobby *lobby, Session *session) {
    const Room *room = session->member->room;
    size_t first_letter = room->outbox.open.letters.count;
    roster_leave(session->member, lobby->now_ms);
    charge_for_letters(lobby, session, room, first_letter);
}

static bool join_room(Lobby *lobby, Session *session, const Message *join, Refusal *why) {
    Name name;
    if (!name_parse(join->join.room, "A room's name", &name, why)) return false;
    if (!dismissals_let_in(&lobby->dismissals, &session->key, session->run, &name, why))
        return false;
    Room *room = find_room(lobby, &name);
    if (room && join->join.create_only &&
        !(session->member && session->member->room == room && session->member->run == session->run))
        return refuse(why, REASON_ROOM_EXISTS,
                      "There is already a room called \"%s\". Choose another name.",
                      room->name.text);
    if (!room && !join->join.create)
        return refuse(why, REASON_NO_SUCH_ROOM,
                      "There is no room called \"%s\". Choose another, or make it.", name.text);
    bool is_new = !room;
    if (is_new) room = create_room(lobby, session, &name, join, why);
    if (!room || !moderation_admits(room, session, why)) return false;

    bool belongs = session->member && session->member->room == room;
    if (!belongs && !is_new &&
        (!check_password(lobby, room, session, join->join.password, why) ||
         !check_space(lobby, room, join->join.spectate, why)))
        return false;
    if (session->member && !belongs) directory_leave(lobby, session);
    size_t first_letter = room->outbox.open.letters.count;
    if (!roster_enter(room, session, join->join.spectate)) return refuse_for_memory(why);
    charge_for_letters(lobby, session, room, first_letter);
    recording_set(session->member, join->join.record);
    return true;
}

void directory_join(Lobby *lobby, Session *session, const Message *join, bool is_paid) {
    Refusal why;
    if (is_paid ? join_room(lobby, session, join, &why) : refuse_as_too_fast(&why)) return;
    metrics_count_refusal(&lobby->metrics, &why);
    session_send(session, &(Message){MSG_NOT_JOINED, .not_joined = {why.reason, why.message}});
}

#include "server/lobby/rooms.h"

#include "server/base/log.h"
#include "server/lobby/room_quota.h"
#include "server/room/commands/moderation.h"
#include "server/room/members/members.h"
#include "server/room/sync/log_stream.h"
#include "server/scenes/resolve.h"

#include <string.h>

bool rooms_is_listed(const Server *server, const Room *room) {
    if (room->is_closed) return false;
    return room->members.count > 0 || (room_is_worth_keeping(room) &&
                                       server->now_ms - room->emptied_ms < UNFINISHED_ROOM_KEPT_MS);
}

Room *rooms_find(const Server *server, const Name *name) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        if (room->name.folded_hash == name->folded_hash && rooms_is_listed(server, room))
            return room;
    }
    return NULL;
}

static void close_room(Server *server, size_t index) {
    Room *room = server->rooms.items[index];
    log_rate_limited(LOG_INFO, "room \"%s\" closed", room->name.text);
    commit_queue_delete_room(&server->commits, &room->name);
    room_destroy(room);
    LIST_REMOVE(server->rooms, index);
}

bool rooms_is_unused(const Server *server, const Room *room) {
    return room_is_idle(room) && !rooms_is_listed(server, room);
}

void rooms_close_unused(Server *server) {
    for (size_t i = server->rooms.count; i-- > 0;)
        if (rooms_is_unused(server, server->rooms.items[i])) close_room(server, i);
}

void rooms_close_over_quota(Server *server) {
    for (ptrdiff_t index; (index = room_quota_find_excess(server)) != NO_ROOM;)
        close_room(server, (size_t)index);
}

static void add_listed(void *frames, const Message *listed) {
    message_write(frames, listed);
}

void rooms_for_each_listed(const Server *server, void (*send)(void *context, const Message *listed),
                           void *context) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        if (!rooms_is_listed(server, room)) continue;
        send(context,
             &(Message){MSG_LISTED_ROOM, .listed_room = {
                                             .name = room->name.text,
                                             .scene = room->scene->id,
                                             .title = room->scene->title,
                                             .mode = room->mode,
                                             .players = members_count_players(room),
                                             .seats = room->race ? MAX_SEATS : room->scene->players,
                                             .spectators = members_count_spectators(room),
                                             .has_password = room->has_password,
                                         }});
    }
}

void rooms_send_list(const Server *server, Session *session) {
    Buffer frames = {0};
    rooms_for_each_listed(server, add_listed, &frames);
    catalog_list(&server->catalog, add_listed, &frames);
    if (!frames.failed) session_send_frames(session, buffer_bytes(&frames));
    session_send(session, &(Message){.type = MSG_LIST_END});
    rate_limit_charge_output(&session->rate_limit, frames.size, server->limit_ms);
    buffer_free(&frames);
}

static Room *create_room(Server *server, const Session *session, const Name *name,
                         const Message *join, Error *err) {
    /* Whoever sets up a race only to watch it is its teacher. */
    bool is_taught = join->join.mode == MODE_RACE && join->join.spectate;
    RoomDef plan = {*name,
                    scene_resolve(&server->catalog, session, join->join.scene, err),
                    join->join.mode,
                    join->join.practice,
                    join->join.password,
                    join->join.record,
                    is_taught ? &session->key : NULL};
    ptrdiff_t evict;
    if (!plan.scene || !room_check_mode(join->join.mode, plan.scene, err) ||
        !room_quota_check(server, session, &evict, err)) {
        scene_release(plan.scene);
        return NULL;
    }
    if (evict != NO_ROOM) close_room(server, (size_t)evict);

    Room *room = room_create(&plan, server_room_services(server));
    scene_release(plan.scene);
    if (!room || !LIST_PUSH(server->rooms, room)) {
        if (room) room_destroy(room);
        error_out_of_memory(err);
        return NULL;
    }
    room->creator = session->key;
    memcpy(room->creator_address, session->address, sizeof room->creator_address);
    log_rate_limited(LOG_INFO, "room \"%s\" opened with \"%s\"", name->text, room->scene->id);
    return room;
}

static Room *find_room(Server *server, const Name *name) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        if (room->name.folded_hash != name->folded_hash) continue;
        if (!room_is_idle(room) || rooms_is_listed(server, room)) return room;
        close_room(server, i);
        break;
    }
    return NULL;
}

static bool check_password(const Server *server, const Room *room, const Session *session,
                           Bytes offered, Error *err) {
    if (!room->has_password) return true;
    TokenBucket fresh = {0}, *guesses = session->ip ? &session->ip->room_guesses : &fresh;
    PasswordResult guess =
        ip_limits_check_password(guesses, &room->password, offered, server->limit_ms, err);
    if (guess != PASSWORD_WRONG) return guess == PASSWORD_RIGHT;
    return error_set(err, REASON_ROOM_PASSWORD, "%s Ask whoever made the room \"%s\" for it.",
                     offered.size ? "That is not the room's password."
                                  : "That room has a password.",
                     room->name.text);
}

static bool check_space(const Server *server, Room *room, bool spectate, Error *err) {
    return members_make_space(room, spectate, server->now_ms) ||
           error_set(err, REASON_ROOM_FULL,
                     "The room \"%s\" has all the %d spectators that it takes.", room->name.text,
                     MAX_SPECTATORS);
}

static void charge_for_messages(const Server *server, Session *session, const Room *room,
                                size_t first) {
    rate_limit_charge_output(&session->rate_limit,
                             outbox_count_bytes(&room->outbox, first, &room->members),
                             server->limit_ms);
}

void rooms_leave(const Server *server, Session *session) {
    const Room *room = session->member->room;
    size_t first_message = room->outbox.open.messages.count;
    members_leave(session->member, server->now_ms);
    charge_for_messages(server, session, room, first_message);
}

static bool join_room(Server *server, Session *session, const Message *join, Error *err) {
    Name name;
    if (!name_parse(join->join.room, "A room's name", &name, err)) return false;
    if (!pending_kicks_check(&server->pending_kicks, &session->key, session->client_instance, &name,
                             err))
        return false;
    Room *room = find_room(server, &name);
    if (room && join->join.create_only &&
        !(session->member && session->member->room == room &&
          session->member->client_instance == session->client_instance))
        return error_set(err, REASON_ROOM_EXISTS,
                         "There is already a room called \"%s\". Choose another name.",
                         room->name.text);
    if (!room && !join->join.create)
        return error_set(err, REASON_NO_SUCH_ROOM,
                         "There is no room called \"%s\". Choose another, or make it.", name.text);
    bool is_new = !room;
    if (is_new) room = create_room(server, session, &name, join, err);
    if (!room || !moderation_check_entry(room, session, err)) return false;

    bool belongs = session->member && session->member->room == room;
    if (!belongs && !is_new &&
        (!check_password(server, room, session, join->join.password, err) ||
         !check_space(server, room, join->join.spectate, err)))
        return false;
    if (session->member && !belongs) rooms_leave(server, session);
    size_t first_message = room->outbox.open.messages.count;
    if (!members_join(room, session, join->join.spectate)) return error_out_of_memory(err);
    charge_for_messages(server, session, room, first_message);
    log_stream_set(session->member, join->join.record);
    return true;
}

void rooms_join(Server *server, Session *session, const Message *join, bool within_limit) {
    Error err;
    if (within_limit ? join_room(server, session, join, &err) : rate_limit_error(&err)) return;
    metrics_count_error(&server->metrics, &err);
    session_send(session, &(Message){MSG_NOT_JOINED, .not_joined = {err.reason, err.message}});
}

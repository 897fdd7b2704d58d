#include "server/directory.h"

#include "server/log.h"
#include "server/room/moderation.h"
#include "server/room/roster.h"
#include "server/room/steering.h"
#include "server/scene_choice.h"

static bool is_idle(const Room *room) {
    return room->members.count == 0 && !room->committing && room->outbox.owed.count == 0;
}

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
    log_line(LOG_INFO, "room \"%s\" closed", room->name.text);
    store_forget(&lobby->store, &room->name);
    room_destroy(room);
    LIST_REMOVE(lobby->rooms, index);
}

void directory_close_unused(Lobby *lobby) {
    for (size_t i = lobby->rooms.count; i-- > 0;)
        if (is_idle(lobby->rooms.items[i]) && !directory_shows(lobby, lobby->rooms.items[i]))
            close_room(lobby, i);
}

static void send_listed(void *session, const Message *listed) {
    session_send(session, listed);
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

void directory_list(const Lobby *lobby, const Session *session) {
    directory_list_rooms(lobby, send_listed, (void *)session);
    catalog_list(&lobby->catalog, send_listed, (void *)session);
    session_send(session, &(Message){.type = MSG_LIST_END});
}

/* A game that was left unfinished gives way to people who want to play now. */
static bool make_space(Lobby *lobby) {
    if (lobby->rooms.count < lobby->settings->max_rooms) return true;
    size_t oldest = SIZE_MAX;
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        const Room *room = lobby->rooms.items[i];
        if (is_idle(room) &&
            (oldest == SIZE_MAX || room->emptied_ms < lobby->rooms.items[oldest]->emptied_ms))
            oldest = i;
    }
    if (oldest != SIZE_MAX) close_room(lobby, oldest);
    return oldest != SIZE_MAX;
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
    if (!plan.scene || !room_mode_suits(join->join.mode, plan.scene, why)) {
        scene_release(plan.scene);
        return NULL;
    }
    bool has_space = make_space(lobby);

    Room *room = has_space ? room_create(&plan, lobby_services(lobby)) : NULL;
    scene_release(plan.scene);
    if (room && LIST_PUSH(lobby->rooms, room)) {
        log_line(LOG_INFO, "room \"%s\" opened with \"%s\"", name->text, room->scene->id);
        return room;
    }
    if (room) room_destroy(room);
    if (has_space)
        refuse_for_memory(why);
    else
        refuse(why, REASON_TOO_MANY_ROOMS, "This server has all the rooms it allows. Join one.");
    return NULL;
}

static Room *find_room(Lobby *lobby, const Name *name) {
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        Room *room = lobby->rooms.items[i];
        if (room->name.likeness != name->likeness) continue;
        if (!is_idle(room) || directory_shows(lobby, room)) return room;
        close_room(lobby, i);
        break;
    }
    return NULL;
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
    if (!room) room = create_room(lobby, session, &name, join, why);
    if (!room || !moderation_admits(room, session, why)) return false;

    bool belongs = session->member && session->member->room == room;
    if (!belongs && room->has_password && !password_matches(&room->password, join->join.password))
        return refuse(why, REASON_ROOM_PASSWORD, "%s Ask whoever made the room \"%s\" for it.",
                      join->join.password.size ? "That is not the room's password."
                                               : "That room has a password.",
                      room->name.text);
    if (session->member && !belongs) roster_leave(session->member, lobby->now_ms);
    if (!roster_enter(room, session, join->join.spectate)) return refuse_for_memory(why);
    steering_set_recording(session->member, join->join.record);
    return true;
}

void directory_join(Lobby *lobby, Session *session, const Message *join) {
    Refusal why;
    if (join_room(lobby, session, join, &why)) return;
    metrics_count_refusal(&lobby->metrics, &why);
    session_send(session, &(Message){MSG_NOT_JOINED, .not_joined = {why.reason, why.message}});
}

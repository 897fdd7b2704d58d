#include "server/lobby/rooms.h"

#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/room/commands/moderation.h"
#include "server/room/lifecycle.h"
#include "server/room/members/members.h"
#include "server/room/persist/commit.h"
#include "server/room/sync/log_stream.h"
#include "server/scenes/resolve.h"

#include <string.h>

enum { NO_ROOM = -1 };

/* True if the room should wait for its members after they have all left. */
static bool is_worth_keeping(const Room *room) {
    if (room->saved.permissions.keep || room->saved.race) return room->saved.permissions.keep;
    const Game *game = &room_game(room, 0)->game;
    return game->started && game_status(game) == STATUS_PLAYING;
}

bool rooms_is_listed(const Server *server, const Room *room) {
    if (room->is_closed) return false;
    return room->members.count > 0 ||
           (is_worth_keeping(room) && server->now_ms - room->emptied_ms < UNFINISHED_ROOM_KEPT_MS);
}

Room *rooms_find(const Server *server, const Name *name) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        if (room->saved.name.folded_hash == name->folded_hash && rooms_is_listed(server, room))
            return room;
    }
    return NULL;
}

static void close_room(Server *server, size_t index) {
    Room *room = server->rooms.items[index];
    log_rate_limited(LOG_INFO, "room \"%s\" closed", room->saved.name.text);
    room_delete_stored(room);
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

/* Counts the rooms that one key, one address or everyone has created. */
typedef struct {
    uint32_t count, abandoned;
    ptrdiff_t oldest; /* the index of the oldest abandoned room that may be evicted */
} RoomUsage;

static void add_to_usage(RoomUsage *usage, const Server *server, size_t index, bool may_evict) {
    const Room *room = server->rooms.items[index];
    usage->count += rooms_is_listed(server, room);
    if (!room_is_idle(room)) return;
    usage->abandoned++;
    if (may_evict && (usage->oldest == NO_ROOM ||
                      room->emptied_ms < server->rooms.items[usage->oldest]->emptied_ms))
        usage->oldest = (ptrdiff_t)index;
}

/* An address may evict someone else's abandoned room for its first room. For a later room, it must
 * have no abandoned rooms of its own, and the other room must be old. */
static bool may_evict_stranger(const Server *server, const RoomUsage *address, const Room *room) {
    uint64_t minutes = (server->now_ms - room->emptied_ms) / 60000;
    return address->count == 0 ||
           (address->abandoned == 0 && minutes >= ROOM_EVICTION_GRACE_MINUTES);
}

/* On success, `evict` is the index of a room to close first, or NO_ROOM. */
static bool check_quota(const Server *server, const Session *creator, ptrdiff_t *evict,
                        Error *err) {
    RoomUsage key = {.oldest = NO_ROOM}, address = key, all = key;
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        add_to_usage(&all, server, i, true);
        if (keys_equal(&room->creator, &creator->key))
            add_to_usage(&key, server, i, !room->saved.permissions.keep);
        if (strcmp(room->creator_address, creator->address) == 0)
            add_to_usage(&address, server, i, !room->saved.permissions.keep);
    }
    uint32_t per_address = ROOMS_PER_SHARE * share_of(server->settings->max_per_address);
    *evict = key.oldest;
    if (key.count >= ROOMS_PER_KEY)
        return *evict != NO_ROOM ||
               error_set(err, REASON_TOO_MANY_ROOMS,
                         "You have made %d rooms that are kept or in use. Join one.",
                         ROOMS_PER_KEY);
    if (*evict == NO_ROOM) *evict = address.oldest;
    if (address.count >= per_address)
        return *evict != NO_ROOM ||
               error_set(err, REASON_TOO_MANY_ROOMS,
                         "Your address has made %u rooms that are kept or in use. Join one.",
                         per_address);
    if (server->rooms.count < server->settings->max_rooms) {
        *evict = NO_ROOM;
        return true;
    }
    if (*evict == NO_ROOM && all.oldest != NO_ROOM &&
        may_evict_stranger(server, &address, server->rooms.items[all.oldest]))
        *evict = all.oldest;
    return *evict != NO_ROOM || error_set(err, REASON_TOO_MANY_ROOMS,
                                          "This server has all the rooms it allows. Join one.");
}

/* The catalog keeps its own scenes in memory anyway, so only their stored text counts. */
static size_t scene_bytes(const Server *server, const Scene *scene) {
    for (size_t i = 0; i < server->catalog.scenes.count; i++)
        if (server->catalog.scenes.items[i] == scene) return scene->canonical.size;
    return scene_memory_size(scene);
}

static size_t room_bytes(const Server *server, const Room *room) {
    size_t bytes = scene_bytes(server, room->saved.scene) + room->saved.results.size;
    const Scene *initial = room_initial_scene(room);
    if (initial != room->saved.scene) bytes += scene_bytes(server, initial);
    for (size_t i = 0; i < room->saved.games.count; i++)
        bytes += room_game(room, i)->game.log.size + room_game(room, i)->before_restart.log.size;
    return bytes;
}

/* Returns the index of the largest abandoned room if they use too much memory, or NO_ROOM. */
static ptrdiff_t find_over_quota(const Server *server) {
    size_t total = 0, largest_bytes = 0;
    ptrdiff_t largest = NO_ROOM;
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        size_t bytes = room_is_idle(room) ? room_bytes(server, room) : 0;
        total += bytes;
        if (bytes <= largest_bytes) continue;
        largest_bytes = bytes;
        largest = (ptrdiff_t)i;
    }
    return total > MAX_ABANDONED_BYTES ? largest : NO_ROOM;
}

void rooms_close_over_quota(Server *server) {
    for (ptrdiff_t index; (index = find_over_quota(server)) != NO_ROOM;)
        close_room(server, (size_t)index);
}

static void append_frame(void *frames, const Message *listed) {
    message_write(frames, listed);
}

void rooms_for_each_listed(const Server *server,
                           void (*visit)(void *context, const Message *listed), void *context) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        if (!rooms_is_listed(server, room)) continue;
        const Scene *scene = room->saved.scene;
        Message listed = {MSG_LISTED_ROOM,
                          .listed_room = {.name = room->saved.name.text,
                                          .scene = scene->id,
                                          .title = scene->title,
                                          .mode = room_mode(room),
                                          .players = room_count_players(room),
                                          .seats = room->saved.race ? MAX_SEATS : scene->players,
                                          .spectators = room_count_spectators(room),
                                          .has_password = room->saved.has_password}};
        visit(context, &listed);
    }
}

void rooms_send_list(const Server *server, Session *session) {
    Buffer frames = {0};
    rooms_for_each_listed(server, append_frame, &frames);
    catalog_list(&server->catalog, append_frame, &frames);
    if (!frames.failed) session_send_frames(session, buffer_bytes(&frames));
    session_send(session, &(Message){.type = MSG_LIST_END});
    rate_limit_charge_output(&session->rate_limit, frames.size, server->rate_clock_ms);
    buffer_free(&frames);
}

static Room *create_room(Server *server, const Session *session, const Name *name,
                         const Message *join, Error *err) {
    Scene *scene = scene_resolve(&server->catalog, session, join->join.scene, err);
    ptrdiff_t evict;
    if (!scene || !room_check_mode(join->join.mode, scene, err) ||
        !check_quota(server, session, &evict, err)) {
        scene_release(scene);
        return NULL;
    }
    if (evict != NO_ROOM) close_room(server, (size_t)evict);

    Room *room = room_create(name, scene, join, session, server->services);
    scene_release(scene);
    if (!room || !LIST_PUSH(server->rooms, room)) {
        if (room) room_destroy(room);
        error_out_of_memory(err);
        return NULL;
    }
    log_rate_limited(LOG_INFO, "room \"%s\" opened with \"%s\"", name->text, room->saved.scene->id);
    return room;
}

static Room *find_room(Server *server, const Name *name) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        if (room->saved.name.folded_hash != name->folded_hash) continue;
        if (!room_is_idle(room) || rooms_is_listed(server, room)) return room;
        close_room(server, i);
        break;
    }
    return NULL;
}

static bool check_password(const Server *server, const Room *room, const Session *session,
                           Bytes offered, Error *err) {
    if (!room->saved.has_password) return true;
    TokenBucket no_history = {0},
                *attempts = session->ip ? &session->ip->room_guesses : &no_history;
    PasswordResult result = ip_limits_check_password(attempts, &room->saved.password, offered,
                                                     server->rate_clock_ms, err);
    if (result != PASSWORD_WRONG) return result == PASSWORD_RIGHT;
    return error_set(err, REASON_ROOM_PASSWORD, "%s Ask whoever made the room \"%s\" for it.",
                     offered.size ? "That is not the room's password."
                                  : "That room has a password.",
                     room->saved.name.text);
}

static bool check_space(const Server *server, Room *room, bool spectate, Error *err) {
    return members_make_space(room, spectate, server->now_ms) ||
           error_set(err, REASON_ROOM_FULL,
                     "The room \"%s\" has all the %d spectators that it takes.",
                     room->saved.name.text, MAX_SPECTATORS);
}

static void charge_for_messages(const Server *server, Session *session, const Room *room,
                                size_t first) {
    rate_limit_charge_output(&session->rate_limit,
                             outbox_count_bytes(&room->outbox, first, &room->members),
                             server->rate_clock_ms);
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
                         room->saved.name.text);
    if (!room && !join->join.create)
        return error_set(err, REASON_NO_SUCH_ROOM,
                         "There is no room called \"%s\". Choose another, or make it.", name.text);
    bool is_new = !room;
    if (is_new) room = create_room(server, session, &name, join, err);
    if (!room || !moderation_check_entry(room, session, err)) return false;

    bool is_member = session->member && session->member->room == room;
    if (!is_member && !is_new &&
        (!check_password(server, room, session, join->join.password, err) ||
         !check_space(server, room, join->join.spectate, err)))
        return false;
    if (session->member && !is_member) rooms_leave(server, session);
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

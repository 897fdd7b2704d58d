#include "server/lobby/rooms.h"

#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/lobby/quotas.h"
#include "server/lobby/shared_keys.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/commands/moderation.h"
#include "server/room/lifecycle.h"
#include "server/room/members/members.h"
#include "server/room/persist/commit.h"
#include "server/room/sync/log_stream.h"
#include "server/scenes/resolve.h"

/* A room that has just been loaded must still be there when the join that waits for it is run. */
enum { UNLOAD_AFTER_MS = 100 };

static bool is_closing(const Room *room) {
    return room->is_closed || (room->members.count == 0 && !room_has_running_round(room) &&
                               saved_room_fate(&room->saved) == FATE_CLOSED);
}

/* Includes a room that is closing. */
static Room *find_in_memory(const Server *server, const Name *name) {
    for (size_t i = 0; i < server->rooms.count; i++)
        if (server->rooms.items[i]->saved.name.folded_hash == name->folded_hash)
            return server->rooms.items[i];
    return NULL;
}

Room *rooms_find(const Server *server, const Name *name) {
    Room *room = find_in_memory(server, name);
    return room && !is_closing(room) ? room : NULL;
}

/* ---- Taking empty rooms out of memory ---- */

static bool unload(Server *server, const Room *room) {
    RoomSummary summary;
    if (room_summary_copy(room_stored_summary(room), &summary) &&
        stored_rooms_add(server, &summary))
        return true;
    room_summary_free(&summary);
    return false;
}

/* Returns false if the room has to stay for now. */
static bool remove_if_empty(Server *server, Room *room, uint64_t min_empty_ms) {
    if (!room_is_idle(room)) return false;
    if (is_closing(room)) {
        /* A round is stored first, unless the host has closed its room and nothing can be. */
        bool has_round = room_has_running_round(room) || room->unstored_rounds.count > 0;
        if (has_round && !server_storage_is_failing(server)) return false;
        log_rate_limited(LOG_INFO, "room \"%s\" closed", room->saved.name.text);
        room_delete_stored(room);
    } else if (!room_is_stored(room) || room_has_running_round(room) ||
               server->now_ms - room->emptied_ms < min_empty_ms || !unload(server, room)) {
        return false;
    }
    size_t index = 0;
    while (server->rooms.items[index] != room) index++;
    LIST_REMOVE(server->rooms, index);
    room_destroy(room);
    return true;
}

static void remove_all_empty(Server *server, uint64_t min_empty_ms) {
    for (size_t i = 0; i < server->rooms.count;)
        i += !remove_if_empty(server, server->rooms.items[i], min_empty_ms);
}

void rooms_remove_empty(Server *server) {
    remove_all_empty(server, UNLOAD_AFTER_MS);
}

static bool has_space_in_memory(const Server *server) {
    return server->rooms.count + server->stored.loads.count < server->settings->max_rooms;
}

static bool make_space_in_memory(Server *server, Error *err) {
    if (!has_space_in_memory(server)) remove_all_empty(server, 0);
    return has_space_in_memory(server) ||
           error_set(err, REASON_TOO_MANY_ROOMS,
                     "This server has all the rooms in use that it allows. Join one.");
}

/* True if there is no space now, but will be once an empty room's commit has ended. */
static bool space_is_coming(Server *server) {
    if (server_storage_is_failing(server) || make_space_in_memory(server, &(Error){0}))
        return false;
    for (size_t i = 0; i < server->rooms.count; i++)
        if (server->rooms.items[i]->members.count == 0) return true;
    return false;
}

/* ---- Listing ---- */

size_t rooms_count(const Server *server) {
    size_t count = server->stored.rooms.count;
    for (size_t i = 0; i < server->rooms.count; i++) count += !is_closing(server->rooms.items[i]);
    return count;
}

static RoomListing listing_of(const Room *room) {
    RoomListing listing = {saved_room_listing(&room->saved),
                           room->owner ? room->owner->name.text : "", room->saved.permissions.keep,
                           room->saved.permissions.locked};
    listing.listed.listed_room.players = room_count_players(room);
    listing.listed.listed_room.spectators = room_count_spectators(room);
    return listing;
}

void rooms_for_each_listed(const Server *server,
                           void (*visit)(void *context, const RoomListing *room), void *context) {
    size_t left = MAX_LISTED_ROOMS;
    for (int wants_empty = 0; wants_empty <= 1; wants_empty++) {
        for (size_t i = 0; i < server->rooms.count && left > 0; i++) {
            const Room *room = server->rooms.items[i];
            if (is_closing(room) || (room->members.count == 0) != wants_empty) continue;
            RoomListing listing = listing_of(room);
            visit(context, &listing);
            left--;
        }
    }
    for (size_t i = server->stored.rooms.count; i-- > 0 && left > 0; left--) {
        const RoomSummary *room = &server->stored.rooms.items[i];
        visit(context, &(RoomListing){room_summary_listing(room), "", room->keep, room->locked});
    }
}

static void append_room(void *frames, const RoomListing *room) {
    message_write(frames, &room->listed);
}

static void append_scene(void *frames, const Message *listed) {
    message_write(frames, listed);
}

void rooms_send_list(const Server *server, Session *session) {
    Buffer frames = {0};
    rooms_for_each_listed(server, append_room, &frames);
    catalog_list(&server->catalog, append_scene, &frames);
    if (!frames.failed) session_send_frames(session, buffer_bytes(&frames));
    session_send(session, &(Message){.type = MSG_LIST_END});
    rate_limit_charge_output(&session->rate_limit, frames.size, server->rate_clock_ms);
    buffer_free(&frames);
}

/* ---- Joining ---- */

static Room *create_room(Server *server, const Session *session, const Name *name,
                         const Message *join, Error *err) {
    Scene *scene = scene_resolve(&server->catalog, session, join->join.scene, err);
    uint64_t address = quotas_address_hash(session->address);
    if (!scene || !room_check_mode(join->join.mode, scene, err) ||
        !make_space_in_memory(server, err) ||
        !quotas_make_space(server, address, &session->key,
                           STORED_ROOM_OVERHEAD + scene->canonical.size, err)) {
        scene_release(scene);
        return NULL;
    }
    Scene *equal =
        server_find_equal_scene(server, buffer_bytes(&scene->canonical), scene->revision);
    Room *room = room_create(name, equal ? equal : scene, join, session, server->services);
    scene_release(scene);
    if (!room || !LIST_PUSH(server->rooms, room)) {
        if (room) room_destroy(room);
        error_out_of_memory(err);
        return NULL;
    }
    room->saved.maker_address = address;
    log_rate_limited(LOG_INFO, "room \"%s\" opened with \"%s\"", name->text, room->saved.scene->id);
    return room;
}

/* Returns NULL if no such room is stored, or with `err` set if there is one that cannot be loaded.
 */
static const RoomSummary *find_loadable(Server *server, const Name *name, Error *err) {
    const RoomSummary *summary = stored_rooms_find(server, name->folded_hash);
    if (!summary || stored_rooms_has_load(server, summary)) return summary;
    bool may_load = quotas_check_load(server, summary, err) && make_space_in_memory(server, err);
    return may_load ? stored_rooms_find(server, name->folded_hash) : NULL;
}

bool rooms_prepare_join(Server *server, const Message *join) {
    Name name;
    Error err;
    if (!name_parse(join->join.room, "A room's name", &name, &err)) return true;
    Room *room = find_in_memory(server, &name);
    if (room) return !is_closing(room) || remove_if_empty(server, room, 0);
    if (space_is_coming(server)) return false;
    const RoomSummary *summary = join->join.create_only ? NULL : find_loadable(server, &name, &err);
    return !summary || stored_rooms_load(server, summary);
}

/* Sets `room` to NULL if there is none of that name. */
static bool find_for_join(Server *server, Session *session, const Name *name, const Message *join,
                          Room **room, Error *err) {
    *room = find_in_memory(server, name);
    if (*room && is_closing(*room) && remove_if_empty(server, *room, 0)) *room = NULL;
    const RoomSummary *stored = *room ? NULL : stored_rooms_find(server, name->folded_hash);
    bool is_repeated = session->member && session->member->room == *room &&
                       session->member->client_instance == session->client_instance;
    if ((*room || stored) && join->join.create_only && !is_repeated)
        return error_set(err, REASON_ROOM_EXISTS,
                         "There is already a room called \"%s\". Choose another name.",
                         (*room ? (*room)->saved.name : room_summary_name(stored)).text);
    if (stored) {
        stored = find_loadable(server, name, err);
        return stored && stored_rooms_load_error(server, stored, err);
    }
    /* Loading a room is as much work as sending it, whether or not the join is then allowed. */
    if (*room && (*room)->members.count == 0)
        rate_limit_charge_output(&session->rate_limit, room_stored_bytes(*room),
                                 server->rate_clock_ms);
    return *room || join->join.create ||
           error_set(err, REASON_NO_SUCH_ROOM,
                     "There is no room called \"%s\". Choose another, or make it.", name->text);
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
    Room *room;
    if (!find_for_join(server, session, &name, join, &room, err)) return false;
    if (room && shared_keys_redirect(session, room, &name, join)) return true;
    if (!shared_keys_prepare_join(server, session, room, join, err)) return false;
    if (!room) room = create_room(server, session, &name, join, err);
    if (!room || !moderation_check_entry(room, session, err)) return false;

    bool is_member = session->member && session->member->room == room;
    if (!is_member && !room_belongs_to(room, &session->key) &&
        (!check_password(server, room, session, join->join.password, err) ||
         !check_space(server, room, join->join.spectate, err)))
        return false;
    if (session->member && !is_member) rooms_leave(server, session);
    size_t first_message = room->outbox.open.messages.count;
    if (!members_join(room, session, join->join.spectate)) return error_out_of_memory(err);
    charge_for_messages(server, session, room, first_message);
    /* A room that was stored before addresses were counts against its maker's, once they return. */
    if (!room->saved.maker_address && keys_equal(&session->key, &room->saved.maker))
        room->saved.maker_address = quotas_address_hash(session->address);
    log_stream_set(session->member, join->join.record);
    return true;
}

void rooms_join(Server *server, Session *session, const Message *join, bool within_limit) {
    Error err;
    if (within_limit ? join_room(server, session, join, &err) : rate_limit_error(&err)) return;
    metrics_count_error(&server->metrics, &err);
    session_send(session, &(Message){MSG_NOT_JOINED, .not_joined = {err.reason, err.message}});
}

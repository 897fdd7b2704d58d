#include "server/lobby/rooms.h"

#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/lobby/alone_rooms.h"
#include "server/lobby/class_games.h"
#include "server/lobby/hosts.h"
#include "server/lobby/placement.h"
#include "server/lobby/quotas.h"
#include "server/lobby/shared_keys.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/commands/moderation.h"
#include "server/room/lifecycle.h"
#include "server/room/members/members.h"
#include "server/room/persist/commit.h"
#include "server/room/sync/knocks.h"
#include "server/room/sync/log_stream.h"
#include "server/scenes/resolve.h"

/* A room that has just been loaded must still be there when the join that waits for it is run. */
enum { UNLOAD_AFTER_MS = 100 };

/* Includes a room that is closing. */
static Room *find_in_memory(const Server *server, const Name *name) {
    for (size_t i = 0; i < server->rooms.count; i++)
        if (server->rooms.items[i]->saved.name.folded_hash == name->folded_hash &&
            !server->rooms.items[i]->saved.work)
            return server->rooms.items[i];
    return NULL;
}

Room *rooms_find(const Server *server, const Name *name) {
    Room *room = find_in_memory(server, name);
    return room && !room_is_closing(room) ? room : NULL;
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
    if (room->is_lost) {
        /* It is the other node's to store or to close. */
    } else if (room->saved.work) {
        /* The game of a pupil who has been removed is gone from the database already. */
        if (!room->is_closed &&
            (!room_is_stored(room) || server->now_ms - room->emptied_ms < UNLOAD_AFTER_MS))
            return false;
    } else if (room_is_closing(room)) {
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

static bool make_space_in_memory(Server *server, QuotaGroup group, Error *err) {
    if (quotas_check_memory(server, group, &(Error){0})) return true;
    remove_all_empty(server, 0);
    return quotas_check_memory(server, group, err);
}

/* True if there is no space now, but will be once an empty room's commit has ended. */
static bool space_is_coming(Server *server, QuotaGroup group) {
    if (server_storage_is_failing(server) || make_space_in_memory(server, group, &(Error){0}))
        return false;
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        if (room->members.count == 0 && room->saved.is_alone == group.is_alone && !room->saved.work)
            return true;
    }
    return false;
}

/* ---- Joining ---- */

static QuotaGroup group_of_join(const Session *session, const Message *join) {
    return (QuotaGroup){ip_limits_hash(session->address), join->join.alone};
}

static Room *create_room(Server *server, const Session *session, const Name *name, Scene *scene,
                         const Message *join, Error *err) {
    QuotaGroup group = group_of_join(session, join);
    if (!room_check_mode(join->join.mode, scene, err) ||
        !make_space_in_memory(server, group, err) ||
        !quotas_make_space(server, group, &session->key,
                           STORED_ROOM_OVERHEAD + scene->canonical.size, err))
        return NULL;
    Scene *equal =
        server_find_equal_scene(server, buffer_bytes(&scene->canonical), scene->revision);
    Room *room = room_create(name, equal ? equal : scene, join, session, server->services);
    if (!room || !LIST_PUSH(server->rooms, room)) {
        if (room) room_destroy(room);
        error_out_of_memory(err);
        return NULL;
    }
    room->saved.maker_address = group.address;
    log_rate_limited(LOG_INFO, "room \"%s\" opened with \"%s\"", name->text, room->saved.scene->id);
    return room;
}

static Room *create_named_room(Server *server, const Session *session, const Name *name,
                               const Message *join, Error *err) {
    if (!hosts_check_new_room(server, &session->key, err)) return NULL;
    Scene *scene = scene_resolve(&server->catalog, session, join->join.scene, err);
    Room *room = scene ? create_room(server, session, name, scene, join, err) : NULL;
    scene_release(scene);
    return room;
}

/* Making space may move the summary, so this returns it again. Returns NULL after setting `err`.
 * As after a restart, no limit keeps out a room that has been taken over with its members. */
static const RoomSummary *make_loadable(Server *server, const RoomSummary *summary, Error *err) {
    if (summary->is_occupied || stored_rooms_has_load(server, summary)) return summary;
    uint64_t name_hash = summary->name_hash;
    bool may_load =
        quotas_check_load(server, summary, err) &&
        make_space_in_memory(server, (QuotaGroup){summary->address, summary->is_alone}, err);
    return may_load ? stored_rooms_find(server, name_hash) : NULL;
}

/* `summary` may be NULL. Returns false while the join should wait for the room. */
static bool try_loading(Server *server, const RoomSummary *summary) {
    if (summary) summary = make_loadable(server, summary, &(Error){0});
    return !summary || stored_rooms_load(server, summary);
}

/* Says why a room that a join has waited for is still stored. */
static bool error_not_loaded(Server *server, const RoomSummary *summary, Error *err) {
    summary = make_loadable(server, summary, err);
    return summary && stored_rooms_load_error(server, summary, err);
}

void rooms_load_occupied(Server *server) {
    for (size_t i = server->stored.rooms.count; i-- > 0;) {
        const RoomSummary *summary = &server->stored.rooms.items[i];
        if (summary->is_occupied && stored_rooms_may_load(server, summary))
            try_loading(server, summary);
    }
}

bool rooms_prepare_join(Server *server, const Session *session, const Message *join) {
    Placement place = placement_of_join(server, session, join);
    if (place != PLACE_HERE) return place != PLACE_PENDING;
    if (session_is_for_class(session) || join->join.assignment)
        return class_games_prepare_join(server, session, join);
    if (join->join.alone)
        return alone_rooms_find(server, &session->key) ||
               (!space_is_coming(server, group_of_join(session, join)) &&
                try_loading(server, alone_rooms_find_stored(server, &session->key)));
    Name name;
    Error err;
    if (!name_parse(join->join.room, "A room's name", &name, &err)) return true;
    Room *room = find_in_memory(server, &name);
    if (room) return !room_is_closing(room) || remove_if_empty(server, room, 0);
    if (space_is_coming(server, group_of_join(session, join))) return false;
    const RoomSummary *summary = stored_rooms_find(server, name.folded_hash);
    /* The client may have made the room itself, on a node that died before it could answer. */
    return !summary || summary->is_alone || (join->join.create_only && !summary->is_occupied) ||
           try_loading(server, summary);
}

/* Loading a room is as much work as sending it, whether or not the join is then allowed. */
static void charge_for_loading(const Server *server, Session *session, const Room *room) {
    if (room && room->members.count == 0)
        rate_limit_charge_output(&session->rate_limit, room_stored_bytes(room),
                                 server->rate_clock_ms);
}

static bool error_room_exists(Name name, Error *err) {
    return error_set(err, REASON_ROOM_EXISTS,
                     "There is already a room called \"%s\". Choose another name.", name.text);
}

/* Sets `room` to NULL if there is none of that name. */
static bool find_for_join(Server *server, Session *session, const Name *name, const Message *join,
                          Room **room, Error *err) {
    *room = find_in_memory(server, name);
    if (*room && room_is_closing(*room) && remove_if_empty(server, *room, 0)) *room = NULL;
    const RoomSummary *stored = *room ? NULL : stored_rooms_find(server, name->folded_hash);
    bool is_repeated = session->member && session->member->room == *room &&
                       session->member->client_instance == session->client_instance;
    bool is_alone = *room ? (*room)->saved.is_alone : stored && stored->is_alone;
    if (placement_is_name_in_use(server, name) && join->join.create)
        return error_room_exists(*name, err);
    if (is_alone ? join->join.create : (*room || stored) && join->join.create_only && !is_repeated)
        return error_room_exists(*room ? (*room)->saved.name : room_summary_name(stored), err);
    if (is_alone) *room = NULL;
    if (stored && !is_alone) return error_not_loaded(server, stored, err);
    charge_for_loading(server, session, *room);
    return *room || join->join.create ||
           error_set(err, REASON_NO_SUCH_ROOM,
                     "There is no room called \"%s\". Choose another, or %s.", name->text,
                     server->settings->only_host_makes_rooms ? "ask the host" : "make it");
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
    Room *room = session->member->room;
    /* A client that gives up the seat of an earlier run has not chosen to leave its game. */
    room->saved.was_left =
        room->saved.is_alone && session->member->client_instance == session->client_instance;
    size_t first_message = room->outbox.open.messages.count;
    members_leave(session->member, server->now_ms);
    charge_for_messages(server, session, room, first_message);
}

static bool enter_room(Server *server, Session *session, Room *room, const Message *join,
                       Error *err) {
    if (session->member && session->member->room != room) rooms_leave(server, session);
    size_t first_message = room->outbox.open.messages.count;
    if (!members_join(room, session, join->join.spectate)) return error_out_of_memory(err);
    charge_for_messages(server, session, room, first_message);
    room->saved.was_left = false;
    knocks_remove(room, &session->key);
    /* A room that was stored before addresses were counts against its maker's, once they return. */
    if (!room->saved.maker_address && keys_equal(&session->key, &room->saved.maker))
        room->saved.maker_address = ip_limits_hash(session->address);
    log_stream_set(session->member, join->join.record);
    return true;
}

/* The outcome shows whether the password was right, so a wrong one counts as a guess. */
static KnockOutcome knock_at(const Server *server, Room *room, const Session *session,
                             Bytes password) {
    Error err;
    if (session->is_muted) {
        knocks_remove(room, &session->key);
        return KNOCK_NONE;
    }
    if (room->saved.has_password && password.size == 0) return KNOCK_NEEDS_PASSWORD;
    if (check_password(server, room, session, password, &err))
        return knocks_add(room, session, server->now_ms);
    return error_is(&err, REASON_ROOM_PASSWORD) ? KNOCK_NEEDS_PASSWORD : KNOCK_NONE;
}

static bool check_entry(const Server *server, Room *room, const Session *session,
                        const Message *join, KnockOutcome *knock, Error *err) {
    static const char *const sentences[] = {
        [KNOCK_TOLD] = "Its owner knows that you knocked. Try again once they have let you in.",
        [KNOCK_KEPT] = "Its owner is away, and will see that you knocked. Try again later.",
        [KNOCK_NEEDS_PASSWORD] = "Give its password to knock, or ask its owner to unlock it."};
    if (moderation_check_entry(room, session, err)) return true;
    if (error_is(err, REASON_ROOM_LOCKED))
        *knock = knock_at(server, room, session, join->join.password);
    return *knock != KNOCK_NONE &&
           error_set(err, REASON_ROOM_LOCKED, "The room \"%s\" is locked. %s",
                     room->saved.name.text, sentences[*knock]);
}

static bool join_by_name(Server *server, Session *session, const Message *join, KnockOutcome *knock,
                         Error *err) {
    Name name;
    if (!name_parse(join->join.room, "A room's name", &name, err)) return false;
    if (!pending_kicks_check(&server->pending_kicks, &session->key, session->client_instance, &name,
                             err))
        return false;
    Room *room;
    if (!find_for_join(server, session, &name, join, &room, err)) return false;
    if (room && shared_keys_redirect(session, room, &name, join)) return true;
    if (!shared_keys_prepare_join(server, session, room, join, err)) return false;
    if (!room) room = create_named_room(server, session, &name, join, err);
    if (!room || !check_entry(server, room, session, join, knock, err)) return false;

    bool is_member = session->member && session->member->room == room;
    if (!is_member && !room_belongs_to(room, &session->key) &&
        (!check_password(server, room, session, join->join.password, err) ||
         !check_space(server, room, join->join.spectate, err)))
        return false;
    return enter_room(server, session, room, join, err);
}

/* Returns `old` if its game goes on, or else a new room. `old` may be NULL. */
static Room *choose_alone_room(Server *server, Session *session, Room *old, const Message *join,
                               Error *err) {
    bool needs_scene = alone_rooms_join_needs_scene(session, join);
    if (old && !needs_scene && alone_rooms_keeps_game(old, join, NULL))
        return shared_keys_prepare_join(server, session, old, join, err) ? old : NULL;
    Scene *scene = scene_resolve(&server->catalog, session, join->join.scene, err);
    if (!scene) return NULL;
    Room *room = old && alone_rooms_keeps_game(old, join, scene) ? old : NULL;
    if (!shared_keys_prepare_join(server, session, room, join, err)) {
        room = NULL;
    } else if (!room) {
        Name name = alone_rooms_make_name();
        room = create_room(server, session, &name, scene, join, err);
    }
    scene_release(scene);
    return room;
}

static bool join_alone(Server *server, Session *session, const Message *given, Error *err) {
    if (!pending_kicks_check(&server->pending_kicks, &session->key, session->client_instance,
                             &ALONE_KICK_NAME, err))
        return false;
    if (alone_rooms_redirect(server, session, given)) return true;
    Room *old = alone_rooms_find(server, &session->key);
    const RoomSummary *stored = old ? NULL : alone_rooms_find_stored(server, &session->key);
    /* If its address is far past its quota, the game gives way to a new one. */
    if (stored && quotas_check_load(server, stored, &(Error){0}))
        return error_not_loaded(server, stored, err);
    charge_for_loading(server, session, old);
    Message join = *given;
    join.join.password = (Bytes){0};
    join.join.spectate = false;
    join.join.mode = MODE_COOP;
    Room *room = choose_alone_room(server, session, old, &join, err);
    if (!room) return false;
    alone_rooms_close_older(server, session, room);
    return enter_room(server, session, room, &join, err);
}

static bool join_class_game(Server *server, Session *session, const Message *given, Error *err) {
    if (!given->join.assignment)
        return error_set(err, REASON_NOT_ALLOWED,
                         "A class's code opens only that class. Leave it to join a room.");
    Message join = *given;
    Room *room = class_games_open(server, session, given, &join.join.spectate, err);
    charge_for_loading(server, session, room);
    return room && enter_room(server, session, room, &join, err);
}

static bool join_room(Server *server, Session *session, const Message *join, KnockOutcome *knock,
                      Error *err) {
    if (placement_of_join(server, session, join) != PLACE_HERE)
        return placement_redirect_join(server, session, join, err);
    session->may_be_outdated = fleet_lease_has_ended(&server->fleet);
    if (session_is_for_class(session) || join->join.assignment)
        return join_class_game(server, session, join, err);
    return join->join.alone ? join_alone(server, session, join, err)
                            : join_by_name(server, session, join, knock, err);
}

void rooms_join(Server *server, Session *session, const Message *join, bool within_limit) {
    Error err;
    KnockOutcome knock = KNOCK_NONE;
    if (within_limit ? join_room(server, session, join, &knock, &err) : rate_limit_error(&err))
        return;
    metrics_count_error(&server->metrics, &err);
    session_send(session,
                 &(Message){MSG_NOT_JOINED, .not_joined = {err.reason, err.message, knock}});
}

#include "server/lobby/server.h"

#include "common/codec/message_cost.h"
#include "common/text/unicode.h"
#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/lobby/rooms.h"
#include "server/room/commands/moderation.h"
#include "server/room/lifecycle.h"
#include "server/room/members/members.h"
#include "server/room/persist/commit.h"
#include "server/room/tick/tick.h"

#include <stdlib.h>

enum { SWEEP_EVERY_MS = 250, RETRY_EVERY_MS = 1000 };

bool server_init(Server *server, const Settings *settings, Error *err) {
    *server = (Server){.settings = settings,
                       .leaderboards = {&server->catalog, .rate_clock_ms = &server->rate_clock_ms}};
    server->services = (RoomServices){&server->commits, &server->catalog, &server->solver};
    if (!catalog_load_shipped(&server->catalog, err)) return false;
    server->catalog.uploads_disabled = !settings->uploads;
    return true;
}

void server_free(Server *server) {
    commit_queue_free(&server->commits);
    for (size_t i = 0; i < server->sessions.count; i++) free(server->sessions.items[i]->member);
    for (size_t i = 0; i < server->rooms.count; i++) room_destroy(server->rooms.items[i]);
    for (size_t i = 0; i < server->sessions.count; i++) session_destroy(server->sessions.items[i]);
    open_boards_free(&server->leaderboards.boards);
    solver_cache_free(&server->solver);
    ip_limits_free(&server->ip_table);
    pending_kicks_free(&server->pending_kicks);
    free(server->bans.items);
    free(server->rooms.items);
    free(server->sessions.items);
    catalog_free(&server->catalog);
}

static size_t bucket_of(const PublicKey *key) {
    return (key->bytes[0] | (size_t)key->bytes[1] << 8) % SESSION_BUCKETS;
}

Session *server_find_session(const Server *server, const PublicKey *key) {
    Session *session = server->by_key[bucket_of(key)];
    while (session && !keys_equal(&session->key, key)) session = session->next;
    return session;
}

Session *server_get_session(Server *server, const PublicKey *key) {
    Session *session = server_find_session(server, key);
    if (session) return session;
    session = calloc(1, sizeof *session);
    if (!session || !LIST_PUSH(server->sessions, session)) {
        free(session);
        return NULL;
    }
    session->key = *key;
    session->next = server->by_key[bucket_of(key)];
    server->by_key[bucket_of(key)] = session;
    session->metrics = &server->metrics;
    return session;
}

void server_set_session_ip(Session *session, IpState *ip) {
    if (session->ip) session->ip->refcount--;
    ip->refcount++;
    session->ip = ip;
    text_copy(session->address, sizeof session->address, ip->address);
}

Session *server_log_in(Server *server, const PublicKey *key, const Message *login, const Name *name,
                       Sender sender) {
    Session *session = server_get_session(server, key);
    if (!session) return NULL;
    bool resumed = session->instance_count > 0 && session->client_instance == login->login.run;
    if (!resumed) session_reset_instance(session, login->login.run);
    session->name = *name;
    session->bot = login->login.bot;
    session->sender = sender;
    session->rate_limit = (RateLimit){0};
    server->connected++;
    if (session->ip) session->ip->connected++;
    const char *held_room = session_has_seat(session) ? session->member->room->saved.name.text : "";
    session_send(session, &(Message){MSG_WELCOME,
                                     .welcome = {server->settings->tick_rate, resumed, held_room}});
    return session;
}

void server_disconnect(Server *server, Session *session) {
    session->sender = (Sender){0};
    server->connected--;
    if (session->ip) {
        session->ip->connected--;
        ip_limits_charge_debt(session->ip, server->settings,
                              rate_limit_refill_ms(&session->rate_limit, server->rate_clock_ms),
                              server->rate_clock_ms);
    }
    buffer_free(&session->upload);
    if (session->member) members_mark_away(session->member, server->now_ms);
}

void server_apply_mutes(const Server *server, Session *session) {
    session->is_muted =
        bans_match(&server->bans, BAN_CHAT, &session->key, session->address) != NULL;
}

static void remove_session(Server *server, Session *session) {
    Session **link = &server->by_key[bucket_of(&session->key)];
    while (*link != session) link = &(*link)->next;
    *link = session->next;
    if (session->ip) session->ip->refcount--;
    session_destroy(session);
}

/* Returns true if an away member's place is still held. `held` counts older members' places. */
static bool keep_or_release_place(const Server *server, Member *member, size_t held) {
    const Settings *settings = server->settings;
    IpState *ip = member->session->ip;
    uint64_t until_ms = member->away_since_ms + (uint64_t)settings->seat_hold * 1000;
    bool fits = held < (size_t)AWAY_PER_CLIENT * share_of(settings->max_clients) &&
                (!ip || ip->away < AWAY_PER_SHARE * share_of(settings->max_per_address));
    if (server->now_ms >= until_ms || !fits) {
        members_leave(member, server->now_ms < until_ms ? server->now_ms : until_ms);
        return false;
    }
    if (ip) ip->away++;
    return true;
}

/* Older sessions are served first, so a flood of new keys cannot take their places. */
static void sweep_sessions(Server *server) {
    size_t kept = 0, held = 0;
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        if (session->member && session->member->away)
            held += keep_or_release_place(server, session->member, held);
        if (session->sender.send || session->member || session->refcount > 0)
            server->sessions.items[kept++] = session;
        else
            remove_session(server, session);
    }
    server->sessions.count = kept;
}

void server_set_time(Server *server, uint64_t now_ms) {
    server->now_ms = now_ms;
    server->rate_clock_ms = to_rate_clock_ms(now_ms, server->settings->tick_rate);
    if (now_ms - server->swept_ms < SWEEP_EVERY_MS) return;
    server->swept_ms = now_ms;
    ip_limits_sweep(&server->ip_table, server->settings, server->rate_clock_ms);
    sweep_sessions(server);
    rooms_close_over_quota(server);
}

void server_tick(Server *server) {
    if (server->db) db_worker_poll(server->db);
    bool is_failing = server->db && server->db->is_failing;
    /* A write is forced once a second, so that a recovery is noticed even when nobody plays. */
    if (is_failing && server->now_ms - server->retried_ms >= RETRY_EVERY_MS) {
        server->retried_ms = server->now_ms;
        server->commits.has_work = true;
    }
    leaderboard_poll(&server->leaderboards);
    solver_cache_poll(&server->solver);
    CpuBudget budget = cpu_budget_begin(server->rooms.items, server->rooms.count);
    for (size_t i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        moderation_remove_kicked(room, &server->pending_kicks, server->now_ms);
        room->rate_clock_ms = server->rate_clock_ms;
        room_tick(room, &budget, server->stopwatch);
        if (server->db && !is_failing) room_retry_commit(room);
        room_commit(room);
    }
    commit_queue_flush(&server->commits);
    pending_kicks_save(&server->pending_kicks, server->db);
    rooms_close_unused(server);
}

bool server_is_idle(const Server *server) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        if (room->dirty != ROOM_CLEAN || room->has_kicked_members || rooms_is_unused(server, room))
            return false;
    }
    return !server->commits.has_work && !server->pending_kicks.dirty &&
           !(server->db && (server->db->unfinished > 0 || server->db->is_failing));
}

static bool recover_member(Server *server, Room *room, const SavedMember *saved) {
    Session *session = server_get_session(server, &saved->key);
    if (!session) return false;
    /* The client was changing rooms at the crash, and only the new room had been stored. */
    if (session->member) members_leave(session->member, server->now_ms);
    session_reset_instance(session, saved->client_instance);
    session->name = saved->wanted_name;
    session->bot = saved->bot;
    session_recover(session, saved->receipts);
    return members_recover(room, session, saved, server->now_ms);
}

/* A ban or kick is stored on its own, so a crash may have come before the room's commit. */
static void remove_banned(Server *server, Room *room) {
    for (size_t i = room->members.count; i-- > 0;) {
        Member *member = room->members.items[i];
        const PublicKey *key = &member->session->key;
        PendingKicks *kicks = &server->pending_kicks;
        Error err;
        if (bans_match(&server->bans, BAN_LOGIN, key, "") ||
            !pending_kicks_check(kicks, key, member->client_instance, NULL, &err) ||
            !pending_kicks_check(kicks, key, member->client_instance, &room->saved.name, &err))
            members_leave(member, server->now_ms);
    }
}

static bool recover_room(Server *server, EncodedRoom *stored) {
    Room *room = room_load(stored, server->services);
    if (!room) return false;
    if (!server->settings->keep_rooms) {
        room_delete_stored(room);
        room_destroy(room);
        return true;
    }
    if (!LIST_PUSH(server->rooms, room)) {
        room_destroy(room);
        return false;
    }
    room->emptied_ms = server->now_ms;
    for (size_t i = 0; i < room->saved.members.count; i++)
        if (!recover_member(server, room, &room->saved.members.items[i])) return false;
    room->owner = room_find_member(room, room->saved.owner);
    room->creator = room->owner ? room->owner->session->key : room->saved.permanent_owner;
    members_assign_seats(room);
    remove_banned(server, room);
    return true;
}

bool server_recover(Server *server, EncodedRoomList *stored) {
    for (size_t i = 0; i < stored->count; i++)
        if (!recover_room(server, &stored->items[i])) return false;
    size_t count = server->rooms.count;
    if (count > 0) log_line(LOG_INFO, "%zu %s back", count, count == 1 ? "room is" : "rooms are");
    return true;
}

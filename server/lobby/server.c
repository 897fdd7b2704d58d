#include "server/lobby/server.h"

#include "common/codec/message_cost.h"
#include "server/base/log.h"
#include "server/lobby/rooms.h"
#include "server/room/commands/moderation.h"
#include "server/room/lifecycle.h"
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
    open_leaderboards_free(&server->leaderboards.open);
    solver_cache_free(&server->solver);
    ip_limits_free(&server->ip_table);
    pending_kicks_free(&server->pending_kicks);
    free(server->bans.items);
    free(server->rooms.items);
    free(server->sessions.items);
    catalog_free(&server->catalog);
}

void server_set_time(Server *server, uint64_t now_ms) {
    server->now_ms = now_ms;
    server->rate_clock_ms = to_rate_clock_ms(now_ms, server->settings->tick_rate);
    if (now_ms - server->swept_ms < SWEEP_EVERY_MS) return;
    server->swept_ms = now_ms;
    ip_limits_sweep(&server->ip_table, server->settings, server->rate_clock_ms);
    server_sweep_sessions(server);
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
    if (!server_recover_members(server, room)) return false;
    room->creator = room->owner ? room->owner->session->key : room->saved.permanent_owner;
    return true;
}

bool server_recover(Server *server, EncodedRoomList *stored) {
    for (size_t i = 0; i < stored->count; i++)
        if (!recover_room(server, &stored->items[i])) return false;
    size_t count = server->rooms.count;
    if (count > 0) log_line(LOG_INFO, "%zu %s back", count, count == 1 ? "room is" : "rooms are");
    return true;
}

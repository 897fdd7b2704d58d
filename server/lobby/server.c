#include "server/lobby/server.h"

#include "common/codec/message_cost.h"
#include "server/classes/classroom.h"
#include "server/classes/service.h"
#include "server/fleet/lease.h"
#include "server/lobby/class_games.h"
#include "server/lobby/closing.h"
#include "server/lobby/quotas.h"
#include "server/lobby/results.h"
#include "server/lobby/rooms.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/commands/moderation.h"
#include "server/room/lifecycle.h"
#include "server/room/persist/commit.h"
#include "server/room/race/race.h"
#include "server/room/sync/knocks.h"
#include "server/room/tick/speed.h"
#include "server/room/tick/tick.h"

#include <stdlib.h>

enum { SWEEP_EVERY_MS = 250, RETRY_EVERY_MS = 1000 };

bool server_init(Server *server, const Settings *settings, Error *err) {
    *server = (Server){.settings = settings,
                       .leaderboards = {&server->catalog, .rate_clock_ms = &server->rate_clock_ms}};
    server->messages.fleet = &server->fleet;
    server->services = (RoomServices){&server->commits,
                                      &server->catalog,
                                      &server->solver,
                                      &server->store,
                                      quotas_for_rooms(server),
                                      &server->knocks,
                                      {&server->classes, classroom_on_mark_stored}};
    server->classes = (ClassService){settings,
                                     &server->services,
                                     &server->rooms,
                                     &server->now_ms,
                                     .rate_clock_ms = &server->rate_clock_ms,
                                     .fleet = &server->fleet};
    if (!catalog_load_shipped(&server->catalog, err)) return false;
    server->catalog.uploads_disabled = !settings->uploads;
    return true;
}

void server_free(Server *server) {
    closing_free_requests(server);
    fleet_messages_free(&server->messages);
    class_service_free(&server->classes);
    free(server->class_loads.items);
    commit_queue_free(&server->commits);
    for (size_t i = 0; i < server->sessions.count; i++)
        member_destroy(server->sessions.items[i]->member);
    for (size_t i = 0; i < server->rooms.count; i++) room_destroy(server->rooms.items[i]);
    for (size_t i = 0; i < server->sessions.count; i++) session_destroy(server->sessions.items[i]);
    leaderboard_service_free(&server->leaderboards);
    stored_rooms_free(server);
    fleet_free(&server->fleet);
    solver_cache_free(&server->solver);
    ip_limits_free(&server->ip_table);
    pending_kicks_free(&server->pending_kicks);
    free(server->knocks.items);
    free(server->bans.items);
    free(server->hosts.items);
    free(server->rooms.items);
    free(server->sessions.items);
    catalog_free(&server->catalog);
}

void server_set_time(Server *server, uint64_t now_ms) {
    server->now_ms = now_ms;
    server->rate_clock_ms = to_rate_clock_ms(now_ms, server->settings->tick_rate);
    commit_queue_set_uptime(&server->commits,
                            server->earlier_uptime_s + (now_ms - server->started_ms) / 1000);
    if (now_ms - server->swept_ms < SWEEP_EVERY_MS) return;
    server->swept_ms = now_ms;
    ip_limits_sweep(&server->ip_table, server->settings, server->rate_clock_ms);
    server_sweep_sessions(server);
    stored_rooms_sweep(server);
    class_games_sweep(server);
    results_sweep(server);
    knocks_expire(&server->knocks, &server->rooms, now_ms);
}

/* When everyone has left a round, its results so far are its final ones. A countdown must not go on
 * for whoever comes next. */
static void stop_empty_race(Room *room) {
    race_finish(room);
    if (room->saved.race->phase != PHASE_COUNTDOWN) return;
    room->saved.paused = false;
    race_gather(room);
}

void server_tick(Server *server) {
    if (server->db) db_worker_poll(server->db);
    bool is_failing = server_storage_is_failing(server);
    /* A write is forced once a second, so that a recovery is noticed even when nobody plays. */
    if (is_failing && server->now_ms - server->retried_ms >= RETRY_EVERY_MS) {
        server->retried_ms = server->now_ms;
        server->commits.has_work = true;
    }
    leaderboard_poll(&server->leaderboards);
    solver_cache_poll(&server->solver);
    class_service_poll(&server->classes);
    CpuBudget budget = cpu_budget_begin(server->rooms.items, server->rooms.count);
    for (size_t i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        moderation_remove_kicked(room, &server->pending_kicks, server->now_ms);
        room->rate_clock_ms = server->rate_clock_ms;
        if (room->members.count == 0 && room->saved.race && !is_failing && !room->is_lost)
            stop_empty_race(room);
        room_measure_speed(room, server->settings->tick_rate, server->now_ms);
        if (!fleet_is_draining(&server->fleet) || room->is_lost)
            room_tick(room, &budget, server->stopwatch);
        if (server->db && !is_failing) room_retry_commit(room);
        room_commit(room);
    }
    commit_queue_flush(&server->commits);
    pending_kicks_save(&server->pending_kicks, server->db);
    rooms_remove_empty(server);
    closing_poll(server);
}

bool server_is_idle(const Server *server) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        if (room->dirty != ROOM_CLEAN || room->has_kicked_members || room->members.count == 0)
            return false;
    }
    return !server->commits.has_work && server->stored.loads.count == 0 &&
           !server->pending_kicks.dirty && server->close_requests.count == 0 &&
           leaderboard_is_idle(&server->leaderboards) && class_service_is_idle(&server->classes) &&
           !(server->db && (server->db->unfinished > 0 || server->db->is_failing));
}

const char *server_storage_trouble(const Server *server) {
    const Fleet *fleet = &server->fleet;
    if (fleet_is_on(fleet) && !fleet->is_reachable) return fleet->last_error.message;
    /* A database that is only silent takes longer than a lease to fail a job. */
    if (fleet_lease_has_ended(fleet) && !fleet_is_draining(fleet))
        return "this node has not been able to renew its lease";
    return server_storage_is_failing(server) ? server->db->last_error.message : "";
}

void server_set_uptime(Server *server, uint64_t uptime_s) {
    server->started_ms = server->now_ms;
    server->swept_ms = server->now_ms - SWEEP_EVERY_MS; /* What has expired goes at once. */
    server->earlier_uptime_s = server->commits.uptime_s = server->commits.stored_uptime_s =
        uptime_s;
}

bool server_recover_room(Server *server, RoomLoad *load) {
    Room *room = stored_rooms_adopt(server, load);
    if (!room) return false;
    room_mark_dirty(room, ROOM_DIRTY);
    /* It is closed like any other room, so a round that was running still gets its results. */
    room->is_closed = !server->settings->keep_rooms && !room->saved.is_alone && !room->saved.work;
    return room->is_closed || server_recover_members(server, room);
}

bool server_recover_stored_room(Server *server, RoomSummary *summary) {
    if (!server->settings->keep_rooms && !summary->is_alone) {
        commit_queue_delete_room(&server->commits, room_deletion(summary));
        return true;
    }
    if (!stored_rooms_add(server, summary)) return false;
    *summary = (RoomSummary){0};
    return true;
}

#include "server/room/tick/tick.h"

#include "common/replay/replay.h"
#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/room/commands/handlers.h"
#include "server/room/persist/commit.h"
#include "server/room/persist/wins.h"
#include "server/room/race/race.h"
#include "server/room/sync/input_buffer.h"
#include "server/room/sync/log_stream.h"
#include "server/room/sync/notify.h"
#include "server/room/sync/snapshots.h"

static void notify_log_stopped(Room *room, uint32_t game) {
    Error unranked, unrecorded;
    error_set(&unranked, REASON_NOT_RANKED,
              "This game has gone on too long to be ranked. Play on, or restart it to try for a "
              "record.");
    error_set(&unrecorded, REASON_NOT_RECORDED,
              "This game has grown too long, and the rest of it is not recorded.");
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->game != game) continue;
        if (member->part == PART_PLAYER && scene_has_goal(room->saved.scene))
            notify_notice(room, &unranked, member);
        if (member->log_stream.is_wanted) notify_notice(room, &unrecorded, member);
    }
}

static void cap_log(Room *room, uint32_t index) {
    Game *game = &room_game(room, index)->game;
    if (game->is_unlogged || replay_within_limits(game)) return;
    game->is_unlogged = true;
    if (!room->saved.is_log_requested) buffer_free(&game->log);
    notify_log_stopped(room, index);
}

/* Returns true if the game has advanced in a way that is worth saving. */
static bool step_game(Room *room, uint32_t index) {
    SavedGame *entry = room_game(room, index);
    if (game_status(&entry->game) != STATUS_PLAYING) return false;
    bool had_started = entry->game.started;
    inputs_apply(room, index);
    bool changed = game_step(&entry->game);
    game_log_hash_if_due(&entry->game);
    room_check_win(room, index);
    snapshots_send(room, index);
    /* Clients advance the clock themselves, and are corrected once a second. */
    uint32_t unreported = entry->game.tick - room->live_games[index].notified_tick;
    bool clock_is_due = game_clock(&entry->game) == CLOCK_RUNNING &&
                        (!had_started || unreported >= TICKS_PER_SECOND);
    if (changed)
        notify_game_changed(room, index);
    else if (clock_is_due)
        notify_clock(room, index);
    /* Time that passes in a puzzle that nobody has touched does not matter. */
    bool has_advanced = entry->game.started || !room->saved.scene->kind->turn_based;
    assist_continue_showing(room, index);
    return has_advanced;
}

/* A search that failed may succeed later, and a search that nobody waits for should stop. */
static void release_unneeded_solution(Room *room) {
    const void *solution;
    Error err;
    if (room->solve_result &&
        (room->members.count == 0 ||
         solve_result_status(room->solve_result, &solution, &err) == SOLVE_FAILED))
        room_release_solve_result(room);
}

static void advance_room(Room *room) {
    deferred_replies_drop_departed(room);
    if (room->present_count > 0) {
        if (room->saved.race) race_begin_tick(room);
        bool has_advanced = false;
        for (uint32_t i = 0; i < room->saved.games.count; i++) {
            if (i < room->games_in_use && !room_is_stopped(room))
                has_advanced |= step_game(room, i);
            cap_log(room, i);
        }
        if (room->saved.race) race_end_tick(room);
        room_autosave(room, has_advanced);
        deferred_replies_poll(room);
        log_stream_send(room);
    }
    release_unneeded_solution(room);
}

/* ---- The CPU budget ---- */

enum { NS_PER_MS = 1000 * 1000, MAX_OVERRUNS = 2 * TICKS_PER_SECOND, MAX_PASSES = 8 };

static const uint64_t budget_ns = (uint64_t)ALL_ROOMS_BUDGET_MS * NS_PER_MS;

static bool is_running(const Room *room) {
    return room->present_count > 0 && !room_is_stopped(room);
}

/* Each pass divides the time that the cheap rooms leave among the expensive rooms. That raises the
 * share, so some of those count as cheap in the next pass. */
CpuBudget cpu_budget_begin(Room *const *rooms, size_t count) {
    uint64_t share_ns = 0;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        uint64_t cheap_ns = 0, all_ns = 0, expensive = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t cost_ns = is_running(rooms[i]) ? rooms[i]->cost.average_ns : 0;
            all_ns += cost_ns;
            expensive += cost_ns > share_ns;
            cheap_ns += cost_ns > share_ns ? 0 : cost_ns;
        }
        if (all_ns <= budget_ns) return (CpuBudget){.share_ns = UINT64_MAX};
        share_ns = (budget_ns - cheap_ns) / expensive;
    }
    return (CpuBudget){.share_ns = share_ns};
}

static void count_overrun(Room *room) {
    if (++room->cost.overruns <= MAX_OVERRUNS || room->saved.paused) return;
    room->cost.overruns = 0;
    room->saved.paused = true;
    inputs_clear(room);
    log_rate_limited(LOG_WARNING, "room \"%s\": paused, as its scene keeps overrunning the tick",
                     room->saved.name.text);
    Error err;
    error_set(
        &err, REASON_OVERRUN,
        "The server paused this room, because its scene is too much work to keep up with. Try "
        "one with fewer bodies or solids close together.");
    notify_notice(room, &err, NULL);
    notify_games_changed(room);
}

/* One slow tick has a limited effect, since the system may just have run something else. */
static void update_cost(RoomCost *cost, uint64_t taken_ns) {
    uint64_t plausible_ns = 4 * cost->average_ns + NS_PER_MS;
    if (cost->last_ns > plausible_ns) plausible_ns = cost->last_ns;
    cost->last_ns = taken_ns;
    cost->average_ns =
        (3 * cost->average_ns + (taken_ns < plausible_ns ? taken_ns : plausible_ns)) / 4;
}

void room_tick(Room *room, CpuBudget *budget, uint64_t (*stopwatch)(void)) {
    if (!stopwatch || room->present_count == 0) {
        advance_room(room);
        return;
    }
    RoomCost *cost = &room->cost;
    bool was_running = is_running(room);
    bool is_expensive = was_running && cost->average_ns > budget->share_ns;
    cost->debt_ns =
        is_expensive && cost->debt_ns > budget->share_ns ? cost->debt_ns - budget->share_ns : 0;
    if (is_expensive && (cost->debt_ns > 0 || budget->expensive_ns >= budget_ns)) {
        count_overrun(room);
        return;
    }
    uint64_t began = stopwatch();
    advance_room(room);
    uint64_t taken_ns = stopwatch() - began;
    cost->debt_ns = taken_ns;
    if (is_expensive) budget->expensive_ns += taken_ns;
    if (was_running) update_cost(cost, taken_ns);
    if (taken_ns > (uint64_t)ROOM_BUDGET_MS * NS_PER_MS)
        count_overrun(room);
    else if (cost->overruns > 0)
        cost->overruns--;
}

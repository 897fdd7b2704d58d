#include "server/room/tick/tick.h"

#include "common/base/work.h"
#include "common/replay/replay.h"
#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/room/commands/handlers.h"
#include "server/room/persist/commit.h"
#include "server/room/persist/marks.h"
#include "server/room/persist/wins.h"
#include "server/room/race/race.h"
#include "server/room/state/games.h"
#include "server/room/sync/input_buffer.h"
#include "server/room/sync/log_stream.h"
#include "server/room/sync/notify.h"
#include "server/room/sync/snapshots.h"

enum { NS_PER_MS = 1000 * 1000, MAX_OVERRUNS = 2 * TICKS_PER_SECOND };

/* The work of a game's tick outside its step, and of one pose in a snapshot. */
enum { GAME_WORK = 1000, POSE_WORK = 50 };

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
        if (member->part == PART_PLAYER && scene_has_goal(room->saved.scene) && !room->saved.work)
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

static void report_step(Room *room, uint32_t index, bool changed, bool had_started) {
    SavedGame *entry = room_game(room, index);
    game_log_hash_if_due(&entry->game);
    room_check_win(room, index);
    snapshots_send(room, index);
    /* Clients advance the clock themselves from when it starts. A countdown is also corrected once
     * a second. */
    uint32_t unreported = entry->game.tick - room->live_games[index].notified_tick;
    bool clock_is_due =
        (!had_started && entry->game.started && scene_has_goal(room->saved.scene)) ||
        (game_clock(&entry->game) == CLOCK_RUNNING &&
         (!had_started || unreported >= TICKS_PER_SECOND));
    if (changed)
        notify_game_changed(room, index);
    else if (clock_is_due)
        notify_clock(room, index);
}

/* Returns false if the room has run out of work. Sets `has_advanced` if the game has changed in a
 * way that is worth saving. */
static bool step_game(Room *room, uint32_t index, bool *has_advanced) {
    const Scene *scene = room->saved.scene;
    Game *game = &room_game(room, index)->game;
    if (game_status(game) != STATUS_PLAYING || marks_is_idle(room)) return true;
    if (games_work_left(room) == 0) {
        room->cost.is_short_of_work = true;
        return false;
    }
    bool had_started = game->started, changed;
    inputs_apply(room, index);
    if (!games_try_step(room, index, &changed)) return false;
    uint64_t began = work_count();
    size_t written = room->outbox.open.frames.size;
    report_step(room, index, changed, had_started);
    /* Time that passes in a puzzle that nobody has touched does not matter. */
    *has_advanced |= game->started || !scene->kind->turn_based;
    assist_continue_showing(room, index);
    size_t poses = scene->kind->realtime ? scene->kind->realtime->pose_count(scene->spec) : 0;
    room->cost.work_used += work_count() - began + GAME_WORK + POSE_WORK * poses +
                            BYTE_WORK * (room->outbox.open.frames.size - written);
    return true;
}

/* A race's games share its clock. So a game that is one tick behind has yet to take the race's
 * current tick, even after a restart of that game or of the server. */
static bool is_behind_race(const Room *room, uint32_t index) {
    const Game *game = &room_game(room, index)->game;
    return room->saved.race && room->saved.race->phase == PHASE_RUNNING && game->started &&
           game_status(game) == STATUS_PLAYING && game->ticks_played + 1 == room->saved.race->ticks;
}

static bool is_cut_short(const Room *room) {
    for (uint32_t i = 0; i < room->games_in_use; i++)
        if (is_behind_race(room, i)) return true;
    return false;
}

/* Begins a tick, or goes on with one that was cut short. Returns true if it is complete. */
static bool step_games(Room *room, bool *has_advanced) {
    bool was_cut_short = is_cut_short(room);
    if (room->saved.race && !was_cut_short) race_begin_tick(room);
    for (uint32_t i = 0; i < room->games_in_use; i++)
        if ((!was_cut_short || is_behind_race(room, i)) && !step_game(room, i, has_advanced))
            return false;
    return true;
}

/* In a running room, snapshots report the new bodies. */
static void seat_players_of_stopped_room(Room *room) {
    uint64_t changed = games_sync_seats(room);
    for (uint32_t i = 0; i < room->games_in_use; i++)
        if (changed >> i & 1) notify_game_changed(room, i);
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
    bool was_short_of_work = room->cost.is_short_of_work, has_advanced = false, is_complete = true;
    room->cost.is_short_of_work = false;
    if (!room_is_stopped(room))
        is_complete = step_games(room, &has_advanced);
    else if (was_short_of_work && room->cost.has_unseated_players)
        seat_players_of_stopped_room(room);
    for (uint32_t i = 0; i < room->saved.games.count; i++) cap_log(room, i);
    if (room->saved.race && !is_cut_short(room)) race_end_tick(room);
    if (room->saved.work) marks_tick(room);
    room_autosave(room, has_advanced);
    if (is_complete) deferred_replies_poll(room);
    log_stream_send(room);
}

static void pause_for_overrun(Room *room) {
    /* It keeps some overruns, so that resuming does not make it an ordinary room again. */
    room->cost.overruns = MAX_OVERRUNS / 4;
    room->cost.is_short_of_work = room->cost.has_unseated_players && !room->cost.is_over_step_limit;
    room->saved.paused = true;
    inputs_clear(room);
    if (!room->saved.work)
        log_rate_limited(LOG_WARNING,
                         "room \"%s\": paused, as its scene keeps overrunning the tick",
                         room->saved.name.text);
    Error err;
    error_set(
        &err, REASON_OVERRUN,
        "The server paused this room, because its scene is too much work to keep up with. Try "
        "one with fewer bodies or solids close together.");
    notify_notice(room, &err, NULL);
    notify_games_changed(room);
}

static void count_overrun(Room *room) {
    RoomCost *cost = &room->cost;
    if (cost->overruns < MAX_OVERRUNS && !cost->is_over_step_limit)
        cost->overruns++;
    else if (!room_is_stopped(room))
        pause_for_overrun(room);
}

static void run_within_budget(Room *room, CpuBudget *budget, uint64_t (*stopwatch)(void)) {
    RoomCost *cost = &room->cost;
    bool was_active = cpu_budget_is_active(room);
    if (!cpu_budget_grant(budget, room)) {
        count_overrun(room);
        return;
    }
    uint64_t began = stopwatch ? stopwatch() : 0;
    advance_room(room);
    uint64_t taken_ns = stopwatch ? stopwatch() - began : 0;
    cpu_budget_charge(budget, room, was_active, taken_ns);
    if (cost->is_short_of_work || cost->is_over_step_limit ||
        taken_ns > (uint64_t)ROOM_BUDGET_MS * NS_PER_MS)
        count_overrun(room);
    else if (was_active && cost->overruns > 0)
        cost->overruns--;
    cost->is_over_step_limit = false;
}

void room_tick(Room *room, CpuBudget *budget, uint64_t (*stopwatch)(void)) {
    deferred_replies_drop_departed(room);
    if (room->present_count > 0) run_within_budget(room, budget, stopwatch);
    cpu_budget_allow_commands(budget, room);
    release_unneeded_solution(room);
}

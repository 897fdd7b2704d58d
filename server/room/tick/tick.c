#include "server/room/tick/tick.h"

#include "common/replay/replay.h"
#include "server/room/commands/assist.h"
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
    if (!room->saved.is_recorded) buffer_free(&game->log);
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
    wins_check(room, index);
    snapshots_send(room, index);
    /* Clients advance the clock themselves, and are corrected once a second. */
    bool clock_is_due = game_clock(&entry->game) == CLOCK_RUNNING &&
                        (!had_started || entry->game.tick - room->live_games[index].notified_tick >=
                                             TICKS_PER_SECOND);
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

void room_tick(Room *room) {
    deferred_replies_drop_departed(room);
    if (room->present > 0) {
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

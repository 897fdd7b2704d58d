#include "server/room/persist/marks.h"

#include "common/classes/path.h"
#include "common/game/hints.h"
#include "common/replay/replay.h"
#include "server/base/limits.h"
#include "server/room/members/help.h"
#include "server/room/persist/commit.h"
#include "server/room/sync/input_buffer.h"
#include "server/room/sync/notify.h"

#include <string.h>
#include <time.h>

enum { NEARLY_WON = 99, OVERRUN_PAUSE_TICKS = 5 * TICKS_PER_SECOND };

/* From here on, a puzzle's replay leaves out the time between moves. */
enum { LONG_GAME_TICKS = MAX_REPLAY_TICKS_PLAYED / 3 };

/* ---- The mark ---- */

static void count_win(Room *room, Game *game) {
    Work *work = room->saved.work;
    const ClassRules *rules = &room->class_game.rules;
    Mark win = work->history.effort;
    win.is_solved = true;
    win.cost = game_score(game).cost;
    win.won_at = (uint32_t)time(NULL);
    win.is_after_round = rules->is_after_round;
    WinReplay replay = {.attempt = win.attempts};
    if (!mark_history_add(&work->history, &win, &rules->assignment)) return;
    replay_write_bare(game, win.won_at, &replay.bytes);
    if (room_commit_add_replay(room, &replay)) return;
    buffer_free(&replay.bytes);
    room->outbox.open.frames.failed = true; /* This makes the next commit roll back. */
}

/* Returns whether the game has just ended. */
static bool count_ending(Room *room, Game *game) {
    Work *work = room->saved.work;
    work->status = game_status(game);
    bool is_over = work->status != STATUS_PLAYING, is_new = is_over && !work->is_ending_counted;
    work->is_ending_counted = is_over;
    if (is_new && work->status == STATUS_WON) count_win(room, game);
    if (is_new && work->status == STATUS_LOST) work->history.effort.losses++;
    return is_new;
}

void marks_update(Room *room) {
    Work *work = room->saved.work;
    Game *game = &room_game(room, 0)->game;
    bool has_begun = game->started && !work->is_attempt_counted;
    work->is_attempt_counted = game->started;
    work->history.effort.attempts += has_begun;
    uint32_t turn = game->history.first_turn + game->history.current;
    if (turn > work->counted_turn && work->history.win_count == 0) path_append(&work->path, game);
    work->counted_turn = turn;
    work->history.effort.is_assisted = work->is_helped || game->assisted;
    if (!count_ending(room, game) && !has_begun) return;
    room_mark_dirty(room, ROOM_MUST_COMMIT);
    room_commit_note_changed_mark(room);
    const Member *pupil = room_present_player(room);
    Mark mark = mark_history_result(&work->history, &room->class_game.rules.assignment);
    if (pupil) outbox_post(&room->outbox, pupil->id, mark_to_message(&mark));
}

void marks_count_help(Room *room) {
    room->saved.work->is_helped = true;
    room_mark_dirty(room, ROOM_MUST_COMMIT);
    help_mark_game(room);
    marks_update(room);
}

/* ---- Progress ---- */

static uint32_t measure_puzzle(Room *room, const Game *game) {
    Work *work = room->saved.work;
    LiveGame *live = &room->live_games[0];
    if (live->has_progress) return work->percent;
    buffer_clear(&work->view);
    Stream view = stream_writer(&work->view);
    scene_stream_view(game->scene, game->state, &view);
    const void *solution;
    uint32_t best = room->class_game.rules.assignment.best_cost;
    SolveStatus status = best > 0 ? room_solve(room, &solution, &(Error){0}) : SOLVE_FAILED;
    if (status == SOLVE_PENDING) return work->percent;
    live->has_progress = true;
    work->has_distance = status == SOLVE_READY && hints_cost_left(game, solution, &work->distance);
    if (work->has_distance)
        return work->distance < best ? (uint32_t)((uint64_t)100 * (best - work->distance) / best)
                                     : 0;
    return game_status(game) == STATUS_LOST ? work->percent : game_score(game).percent;
}

static void measure_progress(Room *room, const Game *game) {
    Work *work = room->saved.work;
    if (game->scene->kind->turn_based && game_busy(game)) return;
    uint32_t percent =
        game->scene->kind->turn_based ? measure_puzzle(room, game) : game_score(game).percent;
    if (percent > NEARLY_WON) percent = NEARLY_WON;
    work->percent = game_status(game) == STATUS_WON ? 100 : percent;
    if (work->percent <= work->best_percent) return;
    work->best_percent = work->percent;
    work->stalled_ticks = 0;
}

/* ---- Time ---- */

static bool has_been_idle(const Room *room) {
    return room->class_game.idle_ticks >= MAX_IDLE_SECONDS * TICKS_PER_SECOND;
}

bool marks_is_idle(const Room *room) {
    const Game *game = &room_game(room, 0)->game;
    return room->saved.work && game->scene->kind->turn_based && !game_busy(game) &&
           (has_been_idle(room) || game->tick >= LONG_GAME_TICKS);
}

static void count_time(Room *room, const Game *game, const Member *pupil) {
    Work *work = room->saved.work;
    const RealtimeKind *realtime = game->scene->kind->realtime;
    if (realtime && game_status(game) == STATUS_PLAYING &&
        !input_is_idle(realtime->current_input(game->state, pupil->seat)))
        room->class_game.idle_ticks = 0;
    if (game_status(game) == STATUS_WON) return;
    work->stalled_ticks++;
    if (has_been_idle(room)) return;
    room->class_game.idle_ticks++;
    work->history.effort.ticks++;
}

/* ---- The teacher's part ---- */

static void deliver_hint(Room *room, const Game *game, const Member *pupil) {
    const void *solution;
    Error err;
    SolveStatus status = room_solve(room, &solution, &err);
    if (status == SOLVE_PENDING || game_busy(game)) return;
    room->class_game.has_hint_waiting = false;
    Buffer hint = {0};
    if (status == SOLVE_READY && game_status(game) != STATUS_WON &&
        hints_write_hint(game, solution, &hint, &err)) {
        marks_count_help(room);
        buffer_append(&room->outbox.open.frames, buffer_bytes(&hint));
        outbox_address(&room->outbox, pupil->id, false);
    }
    buffer_free(&hint);
}

/* A rollback restores the permissions that were stored, so each tick applies them again. */
static void apply_rules(Room *room) {
    ClassGame *class_game = &room->class_game;
    const ClassSettings *settings = &class_game->rules.settings;
    RoomPermissions permissions = {settings->chat, settings->hints, settings->undo, .boards = true,
                                   .keep = true};
    room->info_changed |= memcmp(&permissions, &room->saved.permissions, sizeof permissions) != 0;
    room->saved.permissions = permissions;
    if (class_game->was_stopped == room_is_stopped(room)) return;
    class_game->was_stopped = room_is_stopped(room);
    inputs_clear(room);
    notify_games_changed(room);
}

void marks_set_rules(Room *room, ClassRules rules) {
    room->class_game.rules = rules;
    apply_rules(room);
}

void marks_tick(Room *room) {
    const Game *game = &room_game(room, 0)->game;
    const Member *pupil = room_present_player(room);
    /* The server pauses a game that overruns its tick, and this one has no owner to resume it. */
    if (room->saved.paused && ++room->class_game.paused_ticks % OVERRUN_PAUSE_TICKS == 0)
        room->saved.paused = false;
    apply_rules(room);
    if (!pupil) return;
    if (!room_is_stopped(room)) count_time(room, game, pupil);
    if (room->class_game.has_hint_waiting) deliver_hint(room, game, pupil);
    marks_update(room);
    measure_progress(room, game);
}

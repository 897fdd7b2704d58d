#include "common/game/game.h"

#include "common/base/work.h"
#include "common/game/action_log.h"
#include "common/math/hash.h"

#include <stdlib.h>
#include <string.h>

enum { SAVE_FORMAT = 1 };

bool game_init(Game *game, Scene *scene, bool practice) {
    *game = (Game){.practice = practice,
                   .started_as_practice = practice,
                   .state = calloc(1, scene->kind->state_size)};
    if (!game->state) return false;
    game->scene = scene_retain(scene);
    scene->kind->init_state(scene->spec, game->state);
    undo_record(&game->history, scene, game->state);
    return true;
}

void game_free(Game *game) {
    scene_release(game->scene);
    free(game->state);
    undo_free(&game->history);
    buffer_free(&game->log);
    *game = (Game){0};
}

static bool apply_tune(Game *game, const Message *action, Error *err) {
    const Scene *scene = game->scene;
    Tuning tuning = scene_tuning(scene, game->state);
    if (!tuning.table) return error_set(err, REASON_BAD_COMMAND, "This scene has nothing to tune.");
    if (!tuning_change(tuning, action->tune.name, action->tune.value, err)) return false;
    if (scene->kind->tuning_changed) scene->kind->tuning_changed(scene->spec, game->state);
    return true;
}

static ActionResult apply_seat_change(Game *game, uint32_t seat, Message *action, Error *err) {
    game->seated[seat] = action->type == MSG_SIT;
    return game->scene->kind->apply(game->scene->spec, game->state, seat, action, err);
}

static ActionResult apply_move(Game *game, uint32_t seat, Message *action, Error *err) {
    const Scene *scene = game->scene;
    if (!scene->kind->check_action(scene->spec, action, err)) return ACTION_REFUSED;
    if (game_status(game) != STATUS_PLAYING) {
        error_set(err, REASON_GAME_OVER, "The game is over. Restart it to play again.");
        return ACTION_REFUSED;
    }
    ActionResult result = scene->kind->apply(scene->spec, game->state, seat, action, err);
    bool is_idle = action->type == MSG_INPUT && input_is_idle(input_from_action(action));
    if (result != ACTION_REFUSED && !is_idle) game->started = true;
    undo_record(&game->history, scene, game->state);
    return result;
}

static bool apply_undo_or_redo(Game *game, bool is_undo, Error *err) {
    if (!game->scene->kind->turn_based)
        return error_set(err, REASON_BAD_COMMAND, "This scene has no moves to undo or redo.");
    if (game_busy(game)) return error_set_reason(err, REASON_BUSY);
    if (is_undo && game_undos(game) == 0) return error_set_reason(err, REASON_NOTHING_TO_UNDO);
    if (!is_undo && game_redos(game) == 0) return error_set_reason(err, REASON_NOTHING_TO_REDO);
    game->assisted = true;
    UndoHistory *history = &game->history;
    if (game_clock(game) == CLOCK_EXPIRED)
        game->practice = true;
    else
        history->current = is_undo ? history->current - 1 : history->current + 1;
    undo_restore(history, history->current, game->scene, game->state);
    return true;
}

static bool apply_hash_check(Game *game, const Message *check, Error *err) {
    return game_hash(game) == ((uint64_t)check->check.high << 32 | check->check.low) ||
           error_set(err, REASON_MALFORMED, "The state does not match the hash in the log.");
}

/* The clock only moves forwards. Otherwise a replay could claim any time. */
static bool apply_clock(Game *game, uint32_t ticks, Error *err) {
    if (ticks < game->ticks_played)
        return error_set(err, REASON_BAD_COMMAND, "The clock cannot be turned back.");
    game->started = true;
    game->ticks_played = ticks;
    return true;
}

static ActionResult dispatch(Game *game, uint32_t seat, Message *action, Error *err) {
    switch (action->type) {
    case MSG_TUNE:
        return apply_tune(game, action, err) ? ACTION_ACCEPTED : ACTION_REFUSED;
    case MSG_SIT:
    case MSG_STAND:
        return apply_seat_change(game, seat, action, err);
    case MSG_UNDO:
    case MSG_REDO:
        return apply_undo_or_redo(game, action->type == MSG_UNDO, err) ? ACTION_ACCEPTED
                                                                       : ACTION_REFUSED;
    case MSG_ASSIST:
        game->assisted = true;
        game->practice |= action->assist.ends_clock;
        return ACTION_ACCEPTED;
    case MSG_CHECK:
        return apply_hash_check(game, action, err) ? ACTION_ACCEPTED : ACTION_REFUSED;
    case MSG_CLOCK:
        return apply_clock(game, action->clock.ticks, err) ? ACTION_ACCEPTED : ACTION_REFUSED;
    default:
        return apply_move(game, seat, action, err);
    }
}

ActionResult game_apply(Game *game, uint32_t seat, Message *action, Error *err) {
    ActionResult result = dispatch(game, seat, action, err);
    if (result != ACTION_REFUSED && !game->is_unlogged)
        action_log_write(&game->log, &(LogEntry){game->tick, seat, *action});
    return result;
}

void game_set_input(Game *game, uint32_t seat, PlayerInput input) {
    if (input_equal(input, game->scene->kind->realtime->current_input(game->state, seat))) return;
    Message action = input_to_action(input);
    Error ignored;
    game_apply(game, seat, &action, &ignored);
}

void game_copy_tuning(Game *game, const Game *source) {
    Tuning from = scene_tuning(source->scene, source->state);
    Tuning to = scene_tuning(game->scene, game->state);
    /* Repeat, because a rule between two values may refuse one until the other has been set. */
    for (bool changed = to.table != NULL; changed;) {
        changed = false;
        for (const Parameter *row = to.table->rows; row < to.table->rows + to.table->count; row++) {
            Message action = {MSG_TUNE, .tune = {row->name, parameter_get(row, from.current)}};
            Error ignored;
            if (action.tune.value != parameter_get(row, to.current))
                changed |= game_apply(game, 0, &action, &ignored) != ACTION_REFUSED;
        }
    }
}

/* `changed` is what the kind's step returned. */
static bool finish_step(Game *game, bool changed) {
    game->tick++;
    if (game->started) game->ticks_played++;
    if (changed) undo_record(&game->history, game->scene, game->state);
    return changed || game_status(game) != STATUS_PLAYING;
}

bool game_step(Game *game) {
    if (game_status(game) != STATUS_PLAYING) return false;
    return finish_step(game, game->scene->kind->step(game->scene->spec, game->state));
}

size_t game_used_state_size(const Game *game) {
    const Scene *scene = game->scene;
    return scene->kind->used_state_size ? scene->kind->used_state_size(scene->spec)
                                        : scene->kind->state_size;
}

/* Returns a copy of the state for end_attempt, or NULL when out of memory. */
static void *begin_attempt(const Game *game, uint32_t work_limit) {
    size_t size = game_used_state_size(game);
    void *backup = malloc(size);
    if (!backup) return NULL;
    memcpy(backup, game->state, size);
    work_begin_limit(work_limit);
    return backup;
}

static bool end_attempt(Game *game, void *backup) {
    bool succeeded = work_end_limit();
    if (!succeeded) memcpy(game->state, backup, game_used_state_size(game));
    free(backup);
    return succeeded;
}

bool game_try_step(Game *game, uint32_t work_limit, bool *has_changed) {
    *has_changed = false;
    if (game_status(game) != STATUS_PLAYING) return true;
    void *backup = begin_attempt(game, work_limit);
    if (!backup) return false;
    bool changed = game->scene->kind->step(game->scene->spec, game->state);
    if (!end_attempt(game, backup)) return false;
    *has_changed = finish_step(game, changed);
    return true;
}

bool game_try_sit(Game *game, uint32_t seat, uint32_t work_limit) {
    Message sit = {.type = MSG_SIT};
    void *backup = begin_attempt(game, work_limit);
    if (!backup) return false;
    game->scene->kind->apply(game->scene->spec, game->state, seat, &sit, &(Error){0});
    if (!end_attempt(game, backup)) return false;
    game->seated[seat] = true;
    if (!game->is_unlogged) action_log_write(&game->log, &(LogEntry){game->tick, seat, sit});
    return true;
}

static void step_to(Game *game, uint32_t tick) {
    while (game->tick < tick && game_status(game) == STATUS_PLAYING) game_step(game);
}

bool game_run_log(Game *game, Bytes *log, uint32_t tick, Error *err) {
    for (Bytes rest = *log; rest.size > 0; *log = rest) {
        LogEntry entry;
        bool is_read = action_log_read(&rest, &entry) && entry.seat < game->scene->players;
        if (is_read && entry.tick > tick) break;
        if (is_read) step_to(game, entry.tick);
        /* An entry may be neither earlier than the current tick nor after the end of the game. */
        if (!is_read || entry.tick != game->tick)
            return error_set(err, REASON_MALFORMED, "The log is damaged after tick %u.",
                             game->tick);
        if (game_apply(game, entry.seat, &entry.action, err) == ACTION_REFUSED) return false;
    }
    step_to(game, tick);
    return true;
}

static uint32_t time_limit(const Game *game) {
    return game->practice ? 0 : game->scene->time_limit;
}

ClockState game_clock(const Game *game) {
    if (time_limit(game) == 0) return CLOCK_NONE;
    /* A game that is decided on the last tick of its time limit has not run out of time. */
    bool decided = game->scene->kind->status(game->scene->spec, game->state) != STATUS_PLAYING;
    if (decided || !game->started) return CLOCK_STOPPED;
    return game_ticks_left(game) == 0 ? CLOCK_EXPIRED : CLOCK_RUNNING;
}

uint32_t game_ticks_left(const Game *game) {
    return time_limit(game) > game->ticks_played ? time_limit(game) - game->ticks_played : 0;
}

Status game_status(const Game *game) {
    if (game_clock(game) == CLOCK_EXPIRED) return STATUS_LOST;
    return game->scene->kind->status(game->scene->spec, game->state);
}

bool game_busy(const Game *game) {
    return game_status(game) == STATUS_PLAYING && game->scene->kind->busy(game->state);
}

Score game_score(const Game *game) {
    const Scene *scene = game->scene;
    return scene->kind->score ? scene->kind->score(scene->spec, game->state) : (Score){0};
}

uint32_t game_turns(const Game *game) {
    return game->scene->kind->turn_based ? game->scene->kind->turn_based->turn_count(game->state)
                                         : 0;
}

uint32_t game_undos(const Game *game) {
    return game->history.current + (game->history.count > 0 && game_clock(game) == CLOCK_EXPIRED);
}

uint32_t game_redos(const Game *game) {
    return game_clock(game) == CLOCK_EXPIRED ? 0 : undo_turns_ahead(&game->history);
}

void game_stream_state(Game *game, Stream *stream) {
    uint32_t format = SAVE_FORMAT;
    stream_uint(stream, &format, SAVE_FORMAT, SAVE_FORMAT);
    stream_flag(stream, &game->practice);
    stream_uint(stream, &game->tick, 0, UINT32_MAX);
    stream_flag(stream, &game->started);
    stream_uint(stream, &game->ticks_played, 0, UINT32_MAX);
    for (uint32_t seat = 0; seat < game->scene->players; seat++)
        stream_flag(stream, &game->seated[seat]);
    if (game->scene->kind->tuning) tuning_stream(scene_tuning(game->scene, game->state), stream);
    game->scene->kind->stream_state(game->scene->spec, game->state, stream);
    if (!game->scene->kind->turn_based) return;
    stream_flag(stream, &game->assisted);
    undo_stream(&game->history, stream);
}

uint64_t game_hash(Game *game) {
    Buffer save = {0};
    Stream stream = stream_writer(&save);
    game_stream_state(game, &stream);
    work_add(BYTE_WORK * save.size);
    uint64_t hash = hash_bytes(buffer_bytes(&save));
    buffer_free(&save);
    return hash;
}

void game_log_hash_if_due(Game *game) {
    bool is_due = game->tick % TICKS_PER_SECOND == 0 || game_status(game) != STATUS_PLAYING;
    if (!is_due || !game->started || game->is_unlogged) return;
    uint64_t hash = game_hash(game);
    Message check = {MSG_CHECK, .check = {(uint32_t)(hash >> 32), (uint32_t)hash}};
    action_log_write(&game->log, &(LogEntry){game->tick, 0, check});
}

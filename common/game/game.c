#include "common/game/game.h"

#include "common/game/action_log.h"
#include "common/math/hash.h"

#include <stdlib.h>

enum { SAVE_FORMAT = 1 };

bool game_start(Game *game, Scene *scene, bool practice) {
    *game = (Game){.practice = practice,
                   .began_as_practice = practice,
                   .state = calloc(1, scene->kind->state_size)};
    if (!game->state) return false;
    game->scene = scene_hold(scene);
    scene->kind->start(scene->spec, game->state);
    history_note(&game->history, scene, game->state);
    return true;
}

void game_free(Game *game) {
    scene_release(game->scene);
    free(game->state);
    history_free(&game->history);
    buffer_free(&game->log);
    *game = (Game){0};
}

static Verdict tune(Game *game, const Message *action, Refusal *why) {
    const Scene *scene = game->scene;
    Tuning tuning = scene_tuning(scene, game->state);
    if (!tuning.table) refuse(why, REASON_BAD_COMMAND, "This scene has nothing to tune.");
    if (!tuning.table || !tuning_change(tuning, action->tune.name, action->tune.value, why))
        return VERDICT_REFUSED;
    if (scene->kind->retuned) scene->kind->retuned(scene->spec, game->state);
    return VERDICT_ACCEPTED;
}

static Verdict seat_or_unseat(Game *game, uint32_t seat, Message *action, Refusal *why) {
    game->seated[seat] = action->type == MSG_SIT;
    return game->scene->kind->apply(game->scene->spec, game->state, seat, action, why);
}

static Verdict play(Game *game, uint32_t seat, Message *action, Refusal *why) {
    const Scene *scene = game->scene;
    if (!scene->kind->understands(scene->spec, action, why)) return VERDICT_REFUSED;
    if (game_status(game) != STATUS_PLAYING) {
        refuse(why, REASON_GAME_OVER, "The game is over. Restart it to play again.");
        return VERDICT_REFUSED;
    }
    Verdict verdict = scene->kind->apply(scene->spec, game->state, seat, action, why);
    bool only_looks = action->type == MSG_INPUT && steering_is_idle(steering_of_action(action));
    if (verdict != VERDICT_REFUSED && !only_looks) game->begun = true;
    history_note(&game->history, scene, game->state);
    return verdict;
}

static bool may_turn_back(const Game *game, bool is_undo, Refusal *why) {
    if (!game->scene->kind->in_turns)
        return refuse(why, REASON_BAD_COMMAND, "This scene has no moves to undo or redo.");
    if (game_busy(game)) return refuse(why, REASON_BUSY, "Wait until the move has ended.");
    if (is_undo)
        return game_undos(game) > 0 ||
               refuse(why, REASON_NOTHING_TO_UNDO, "There is nothing to undo.");
    return game_redos(game) > 0 || refuse(why, REASON_NOTHING_TO_REDO, "There is nothing to redo.");
}

static Verdict undo_or_redo(Game *game, bool is_undo, Refusal *why) {
    if (!may_turn_back(game, is_undo, why)) return VERDICT_REFUSED;
    game->assisted = true;
    History *history = &game->history;
    if (game_clock(game) == CLOCK_EXPIRED)
        game->practice = true;
    else
        history->at = is_undo ? history->at - 1 : history->at + 1;
    history_recall(history, history->at, game->scene, game->state);
    return VERDICT_ACCEPTED;
}

static Verdict compare_hash(Game *game, const Message *check, Refusal *why) {
    if (game_hash(game) == ((uint64_t)check->check.high << 32 | check->check.low))
        return VERDICT_ACCEPTED;
    refuse(why, REASON_MALFORMED, "The state does not match the hash in the log.");
    return VERDICT_REFUSED;
}

/* Only forwards, or a replay could claim any time. */
static Verdict set_clock(Game *game, uint32_t ticks, Refusal *why) {
    if (ticks < game->ticks_played) {
        refuse(why, REASON_BAD_COMMAND, "The clock cannot be turned back.");
        return VERDICT_REFUSED;
    }
    game->begun = true;
    game->ticks_played = ticks;
    return VERDICT_ACCEPTED;
}

static Verdict dispatch(Game *game, uint32_t seat, Message *action, Refusal *why) {
    switch (action->type) {
    case MSG_TUNE:
        return tune(game, action, why);
    case MSG_SIT:
    case MSG_STAND:
        return seat_or_unseat(game, seat, action, why);
    case MSG_UNDO:
    case MSG_REDO:
        return undo_or_redo(game, action->type == MSG_UNDO, why);
    case MSG_ASSIST:
        game->assisted = true;
        game->practice |= action->assist.ends_clock;
        return VERDICT_ACCEPTED;
    case MSG_CHECK:
        return compare_hash(game, action, why);
    case MSG_CLOCK:
        return set_clock(game, action->clock.ticks, why);
    default:
        return play(game, seat, action, why);
    }
}

Verdict game_apply(Game *game, uint32_t seat, Message *action, Refusal *why) {
    Verdict verdict = dispatch(game, seat, action, why);
    if (verdict != VERDICT_REFUSED && !game->is_unlogged)
        log_write(&game->log, &(LogEntry){game->tick, seat, *action});
    return verdict;
}

void game_steer(Game *game, uint32_t seat, Steering steering) {
    if (steering_equal(steering, game->scene->kind->steered->held(game->state, seat))) return;
    Message action = steering_to_action(steering);
    Refusal ignored;
    game_apply(game, seat, &action, &ignored);
}

void game_copy_tuning(Game *game, const Game *model) {
    Tuning wanted = scene_tuning(model->scene, model->state);
    Tuning own = scene_tuning(game->scene, game->state);
    /* A rule between two values may refuse the first until the second has been set. */
    for (bool changed = own.table != NULL; changed;) {
        changed = false;
        for (const Parameter *row = own.table->rows; row < own.table->rows + own.table->count;
             row++) {
            Message action = {MSG_TUNE, .tune = {row->name, parameter_get(row, wanted.current)}};
            Refusal later;
            if (action.tune.value != parameter_get(row, own.current))
                changed |= game_apply(game, 0, &action, &later) != VERDICT_REFUSED;
        }
    }
}

bool game_step(Game *game) {
    if (game_status(game) != STATUS_PLAYING) return false;
    game->tick++;
    if (game->begun) game->ticks_played++;
    bool changed = game->scene->kind->step(game->scene->spec, game->state);
    if (changed) history_note(&game->history, game->scene, game->state);
    return changed || game_status(game) != STATUS_PLAYING;
}

static uint32_t time_limit(const Game *game) {
    return game->practice ? 0 : game->scene->time_limit;
}

ClockState game_clock(const Game *game) {
    if (time_limit(game) == 0) return CLOCK_NONE;
    /* A game decided on its very last tick was decided in time. */
    bool decided = game->scene->kind->status(game->scene->spec, game->state) != STATUS_PLAYING;
    if (decided || !game->begun) return CLOCK_STOPPED;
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
    return game->scene->kind->in_turns ? game->scene->kind->in_turns->turns(game->state) : 0;
}

uint32_t game_undos(const Game *game) {
    return game->history.at + (game->history.count > 0 && game_clock(game) == CLOCK_EXPIRED);
}

uint32_t game_redos(const Game *game) {
    return game_clock(game) == CLOCK_EXPIRED ? 0 : history_turns_ahead(&game->history);
}

void game_save(Game *game, Stream *stream) {
    uint32_t format = SAVE_FORMAT;
    stream_uint(stream, &format, SAVE_FORMAT, SAVE_FORMAT);
    stream_flag(stream, &game->practice);
    stream_uint(stream, &game->tick, 0, UINT32_MAX);
    stream_flag(stream, &game->begun);
    stream_uint(stream, &game->ticks_played, 0, UINT32_MAX);
    for (uint32_t seat = 0; seat < game->scene->players; seat++)
        stream_flag(stream, &game->seated[seat]);
    if (game->scene->kind->tuning) tuning_stream(scene_tuning(game->scene, game->state), stream);
    game->scene->kind->save(game->scene->spec, game->state, stream);
    if (!game->scene->kind->in_turns) return;
    stream_flag(stream, &game->assisted);
    history_stream(&game->history, stream);
}

uint64_t game_hash(Game *game) {
    Buffer save = {0};
    Stream stream = stream_writer(&save);
    game_save(game, &stream);
    uint64_t hash = hash_bytes(buffer_bytes(&save));
    buffer_free(&save);
    return hash;
}

void game_log_check_if_due(Game *game) {
    bool is_due = game->tick % TICKS_PER_SECOND == 0 || game_status(game) != STATUS_PLAYING;
    if (!is_due || !game->begun || game->is_unlogged) return;
    uint64_t hash = game_hash(game);
    Message check = {MSG_CHECK, .check = {(uint32_t)(hash >> 32), (uint32_t)hash}};
    log_write(&game->log, &(LogEntry){game->tick, 0, check});
}

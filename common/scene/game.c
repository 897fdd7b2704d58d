#include "common/scene/game.h"

#include "common/math/hash.h"
#include "common/replay/log.h"

#include <stdlib.h>

enum { SAVE_FORMAT = 1 };

bool game_start(Game *game, Scene *scene, bool practice) {
    *game = (Game){.practice = practice, .state = calloc(1, scene->kind->state_size)};
    if (!game->state) return false;
    game->scene = scene_hold(scene);
    scene->kind->start(scene->spec, game->state);
    return true;
}

void game_free(Game *game) {
    scene_release(game->scene);
    free(game->state);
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
    return verdict;
}

Verdict game_apply(Game *game, uint32_t seat, Message *action, Refusal *why) {
    bool is_seating = action->type == MSG_SIT || action->type == MSG_STAND;
    Verdict verdict = action->type == MSG_TUNE ? tune(game, action, why)
                      : is_seating             ? seat_or_unseat(game, seat, action, why)
                                               : play(game, seat, action, why);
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

void game_save(Game *game, Stream *stream) {
    uint32_t format = SAVE_FORMAT;
    stream_uint(stream, &format, SAVE_FORMAT, SAVE_FORMAT);
    stream_flag(stream, &game->practice);
    stream_uint(stream, &game->tick, 0, UINT32_MAX);
    stream_flag(stream, &game->begun);
    stream_uint(stream, &game->ticks_played, 0, game->tick);
    for (uint32_t seat = 0; seat < game->scene->players; seat++)
        stream_flag(stream, &game->seated[seat]);
    if (game->scene->kind->tuning) tuning_stream(scene_tuning(game->scene, game->state), stream);
    game->scene->kind->save(game->scene->spec, game->state, stream);
}

uint64_t game_hash(Game *game) {
    Buffer save = {0};
    Stream stream = stream_writer(&save);
    game_save(game, &stream);
    uint64_t hash = hash_bytes(buffer_bytes(&save));
    buffer_free(&save);
    return hash;
}

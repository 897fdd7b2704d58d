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

Verdict game_apply(Game *game, uint32_t seat, Message *action, Refusal *why) {
    const Scene *scene = game->scene;
    bool is_seating = action->type == MSG_SIT || action->type == MSG_STAND;
    if (!is_seating && !scene->kind->understands(scene->spec, action, why)) return VERDICT_REFUSED;
    if (!is_seating && game_status(game) != STATUS_PLAYING) {
        refuse(why, REASON_GAME_OVER, "The game is over. Restart it to play again.");
        return VERDICT_REFUSED;
    }
    Verdict verdict = scene->kind->apply(scene->spec, game->state, seat, action, why);
    if (verdict == VERDICT_REFUSED) return verdict;
    if (is_seating)
        game->seated[seat] = action->type == MSG_SIT;
    else
        game->begun = true;
    log_write(&game->log, &(LogEntry){game->tick, seat, *action});
    return verdict;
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

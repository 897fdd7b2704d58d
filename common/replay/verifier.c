#include "common/replay/verifier.h"

#include "common/game/action_log.h"

#include <stdio.h>

bool replay_init_game(const Replay *replay, Game *game) {
    if (!game_init(game, replay->scene, replay->started_as_practice)) return false;
    game->is_unlogged = true;
    return true;
}

/* Returns the tick of the last hash that matched, or 0. */
static uint32_t last_verified_tick(const Verifier *verifier) {
    uint32_t tick = 0;
    Bytes log = buffer_bytes(&verifier->replay->log);
    for (LogEntry entry; log.size > verifier->log.size && action_log_read(&log, &entry);)
        if (entry.action.type == MSG_CHECK) tick = entry.tick;
    return tick;
}

static void mark_invalid(Verifier *verifier, const Error *cause) {
    verifier->status = VERIFY_INVALID;
    verifier->first_difference = verifier->game.tick;
    uint32_t tick = verifier->game.tick, verified = last_verified_tick(verifier);
    char before[48] = "";
    if (verified > 0 && verified < tick)
        snprintf(before, sizeof before, " It is confirmed up to tick %u.", verified);
    error_set(&verifier->err, REASON_MALFORMED, "The replay first differs at tick %u. %s%s", tick,
              cause->message, before);
}

static bool compare_results(const ReplayResult *claimed, ReplayResult found, Error *err) {
    if (found.status != claimed->status)
        return error_set(err, REASON_MALFORMED, "It claims the status \"%s\", but that is \"%s\".",
                         status_name(claimed->status), status_name(found.status));
    if (found.cost != claimed->cost)
        return error_set(err, REASON_MALFORMED, "It claims a cost of %u, but that is %u.",
                         claimed->cost, found.cost);
    if (found.ticks_played != claimed->ticks_played)
        return error_set(err, REASON_MALFORMED, "It claims %u ticks of play, but there were %u.",
                         claimed->ticks_played, found.ticks_played);
    return found.hash == claimed->hash ||
           error_set(err, REASON_MALFORMED, "The last state does not match its hash.");
}

/* Fails if the game no longer matches the replay. */
static bool run_to(Verifier *verifier, uint32_t tick, Error *err) {
    Game *game = &verifier->game;
    const ReplayResult *claimed = &verifier->replay->result;
    Error rule;
    if (!game_run_log(game, &verifier->log, tick, &rule))
        return error_set(
            err, REASON_MALFORMED, "%s%s",
            error_is(&rule, REASON_MALFORMED) ? "" : "The rules refuse an action: ", rule.message);
    if (tick == claimed->last_tick)
        return compare_results(claimed, replay_result_from_game(game), err);
    return game_status(game) == STATUS_PLAYING ||
           error_set(err, REASON_MALFORMED,
                     "The game is %s there, but is said to go on to tick %u.",
                     status_name(game_status(game)), claimed->last_tick);
}

static void verify_to(Verifier *verifier, uint32_t tick) {
    Error cause;
    if (!run_to(verifier, tick, &cause))
        mark_invalid(verifier, &cause);
    else if (tick == verifier->replay->result.last_tick)
        verifier->status = VERIFY_VALID;
}

bool verifier_init(Verifier *verifier, const Replay *replay) {
    *verifier = (Verifier){replay, .log = buffer_bytes(&replay->log)};
    if (!replay_init_game(replay, &verifier->game)) return false;
    verify_to(verifier, 0);
    return true;
}

void verifier_step(Verifier *verifier) {
    verify_to(verifier, verifier->game.tick + 1);
}

void verifier_free(Verifier *verifier) {
    game_free(&verifier->game);
}

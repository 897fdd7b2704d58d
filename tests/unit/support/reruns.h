/* Runs a whole log on the caller's game, which has just started. */
#pragma once

#include "common/game/game.h"

static inline bool rerun_log(Game *game, Bytes log, uint32_t tick, Error *err) {
    return game_run_log(game, &log, tick, err);
}

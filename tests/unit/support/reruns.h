/* Runs a whole log on the caller's game, which has just started. */
#pragma once

#include "common/replay/rerun.h"

static inline bool rerun_log(Game *game, Bytes log, uint32_t tick, Refusal *why) {
    return rerun_on(game, &log, tick, why);
}

/* Runs a log again, through the same rules as live play. */
#pragma once

#include "common/game/game.h"

/* Takes a game on to `tick`, or to its end if that comes first, with the actions logged at that
 * tick applied. It takes them from the front of `log`, so that the next call can go on from there.
 * Gives false if the log is damaged, or holds an action that the rules refuse. */
bool game_run_log(Game *game, Bytes *log, uint32_t tick, Error *err);

/* Runs a log again, through the same rules as live play. */
#pragma once

#include "common/scene/game.h"

/* Takes a game that has just started to `tick`, with the actions logged at that tick applied.
 * Gives false if the log is damaged, or holds an action that the rules refuse. */
bool rerun_log(Game *game, Bytes log, uint32_t tick, Refusal *why);

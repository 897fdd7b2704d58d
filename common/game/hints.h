/* What a study of its scene says about a game that is played in turns. Each function appends the
 * frame of one message to the caller's buffer, and changes nothing else. */
#pragma once

#include "common/game/game.h"

/* An `advice`: the best move, or how many undos lead to a place that has one.
 * Only while nothing moves. Refuses if there is no way to win. */
bool hints_write_hint(const Game *game, const void *solution, Buffer *out, Error *err);

/* An `appraisal`: the game's cost against the best, and the first turn that gave the best away. */
void hints_write_review(const Game *game, const void *solution, Buffer *out);

/* A `trail`: the view at each mark of the history, up to the present one. It needs no study. */
void hints_write_map(const Game *game, Buffer *out);

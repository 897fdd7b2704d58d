/* Builds the replies to requests for help in a turn-based game. `solution` comes from the kind's
 * `solve`. Each function appends one encoded message to the caller's buffer. */
#pragma once

#include "common/game/game.h"

/* The hint is the best move, or the number of undos back to a state that can be won. Call it only
 * when the game is not busy. Fails if there is no way to win. */
bool hints_write_hint(const Game *game, const void *solution, Buffer *out, Error *err);

/* The review compares the game's cost with the best possible, and names the first mistake. */
void hints_write_review(const Game *game, const void *solution, Buffer *out);

/* The map holds the view of each saved turn, up to the current one. */
void hints_write_map(const Game *game, Buffer *out);

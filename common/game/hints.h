/* Looks up a turn-based game in its solution, which comes from the kind's `solve`. Each function
 * that writes appends one encoded message to the caller's buffer. */
#pragma once

#include "common/game/game.h"

/* Both return false if the scene cannot be won, or if memory runs out. */
bool hints_best_cost(const Scene *scene, const void *solution, uint32_t *cost);
/* The lowest remaining cost after the game's last complete turn from which it could be won. */
bool hints_cost_left(const Game *game, const void *solution, uint32_t *cost_left);

/* The hint is the best move, or the number of undos back to a state that can be won. Call it only
 * when the game is not busy. Fails if there is no way to win. */
bool hints_write_hint(const Game *game, const void *solution, Buffer *out, Error *err);

/* The review compares the game's cost with the best possible, and names the first mistake. */
void hints_write_review(const Game *game, const void *solution, Buffer *out);

/* The map holds the view of each saved turn, up to the current one. */
void hints_write_map(const Game *game, Buffer *out);

/* A pupil's path through a turn-based scene: each turn that they completed, in the order of play,
 * over all their attempts. It includes turns that were undone, so an undo or a restart hides no
 * mistake from the debrief. A path is bytes, in a buffer that the caller owns. */
#pragma once

#include "common/game/game.h"

/* Appends the game's last complete turn, unless the path has MAX_PATH_TURNS already. */
void path_append(Buffer *path, const Game *game);

/* Removes the first turn from `path`, and loads the state at its end. `turn` counts from 1 in each
 * attempt, so the move was made from the latest state of the turn before. Returns false at the end.
 */
bool path_next(Bytes *path, const Scene *scene, uint32_t *turn, void *state);

/* Checks for the kinds of scene that clients simulate themselves, starting from the last view. */
#pragma once

#include "tests/unit/support/games.h"

/* Starts a game from a scene file that is written with ' for ". The caller frees the game. */
Game game_of_text(const char *text);
Game game_of_shipped(const char *id);

/* Fails unless the scene is rejected with an error that contains `part`. */
void assert_scene_fault(const char *text, const char *part);

/* Returns the body of that name, which must exist. */
BodyInfo body_called(const Game *game, const char *name);

/* Returns the reason why the value was rejected, or "". */
const char *try_tuning(Game *game, const char *name, double value);

size_t view_size(const Game *game);

/* Steps the game beside a copy made from its view, and fails if they ever differ. Returns the
 * number of steps that asked for a state message. */
uint32_t step_with_mirror(Game *game, uint32_t ticks);

/* Corrupts the game's view at random, and steps and describes each view that is still accepted. */
void assert_damaged_views_do_no_harm(const Game *game);

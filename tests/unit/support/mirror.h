/* Checks for the kinds that clients run on by themselves, from a copy made of the last view. */
#pragma once

#include "tests/unit/support/games.h"

/* A game of a file's text, written with ' for ". The caller frees it. */
Game game_of_text(const char *text);
Game game_of_shipped(const char *id);

/* Fails unless the text is refused with a fault that has this part. */
void assert_scene_fault(const char *text, const char *part);

/* The body of that name, which must be there. */
BodyInfo body_called(const Game *game, const char *name);

/* Gives the reason for which the value was refused, or "". */
const char *try_tuning(Game *game, const char *name, double value);

size_t view_size(const Game *game);

/* Steps the game beside a copy made from its view, and fails if they ever differ.
 * Gives how many of the steps asked for a state to be sent. */
uint32_t step_with_mirror(Game *game, uint32_t ticks);

/* Changes bytes of the game's view at random, and runs and describes whatever is accepted. */
void assert_damaged_views_do_no_harm(const Game *game);

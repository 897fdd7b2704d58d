/* Scenes of any kind, and what a client makes of their games. The caller releases scenes and frees
 * games and buffers. */
#pragma once

#include "tests/unit/support/games.h"

/* `keys` are those beside the format, kind and id, with ' for ". */
Scene *scene_of_kind(const char *kind, const char *keys);
Scene *shipped_scene(const char *id);

/* Fails the test unless the file has exactly one fault, and that holds the words. */
void assert_one_fault(const char *kind, const char *keys, const char *words);

Buffer view_of(Game *game);

/* A game of the scene as it is sent to clients, which has been told only the original's view. */
Game client_copy(Game *original);

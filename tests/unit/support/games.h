/* Helps tests to write scenes and moves. The caller releases scenes and frees games. */
#pragma once

#include "common/game/game.h"
#include "tests/unit/support/check.h"

/* Replaces ' with ". Tests write JSON with single quotes, to keep it readable in C strings. */
Buffer with_double_quotes(const char *text);

/* `keys` holds the keys of a crossing other than its format, kind and id. */
Buffer crossing_file(const char *keys);
Scene *scene_from_file(Bytes file);
Scene *scene_from_keys(const char *keys);

/* Loads a file from tests/crossing-cases. */
Scene *scene_from_case(const char *id);

/* Takes over the caller's reference to the scene. */
Game game_from_scene(Scene *scene);

/* Parses a move such as "cross 2 devils". The result is valid until the next call. */
Message move_from_words(const Scene *scene, const char *words);

/* Returns the reason for which the move was refused, or "". */
const char *try_move(Game *game, const char *words);

/* Steps until nothing moves, and returns the number of ticks. */
uint32_t settle(Game *game);

/* Makes moves that are separated by semicolons, and lets each one finish. */
void play(Game *game, const char *moves);

#define PRIESTS_SOLUTION                                                                           \
    "cross 2 devils;cross devil;cross 2 devils;cross devil;cross 2 priests;cross priest, devil;"   \
    "cross 2 priests;cross devil;cross 2 devils;cross devil;cross 2 devils"

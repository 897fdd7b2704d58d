/* Scenes and moves, as tests write them. The caller releases scenes and frees games. */
#pragma once

#include "common/game/game.h"
#include "tests/unit/support/check.h"

/* JSON in tests has ' for ", to be readable inside C strings. */
Buffer with_double_quotes(const char *text);

/* `keys` are those of a crossing beside its format, kind and id. */
Buffer crossing_file(const char *keys);
Scene *scene_from_file(Bytes file);
Scene *scene_from_keys(const char *keys);

/* A file of tests/crossing-cases. */
Scene *scene_from_case(const char *id);

/* Takes over the caller's hold on the scene. */
Game game_from_scene(Scene *scene);

/* A move in plain words, such as "cross 2 devils". It is valid until the next call. */
Message move_from_words(const Scene *scene, const char *words);

/* Gives the reason for which the move was refused, or "". */
const char *try_move(Game *game, const char *words);

/* Steps until nothing moves, and gives the number of ticks. */
uint32_t settle(Game *game);

/* Makes moves that are parted by semicolons, and lets each of them end. */
void play(Game *game, const char *moves);

#define PRIESTS_SOLUTION                                                                           \
    "cross 2 devils;cross devil;cross 2 devils;cross devil;cross 2 priests;cross priest, devil;"   \
    "cross 2 priests;cross devil;cross 2 devils;cross devil;cross 2 devils"

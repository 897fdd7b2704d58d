/* Helpers for tests that write and play arenas. The caller frees the games. */
#pragma once

#include "common/kinds/arena/arena.h"
#include "tests/unit/support/mirror.h"

/* The start of a scene file, up to the player's keys. JSON in tests uses ' in place of ". */
#define ARENA_OF(controller)                                                                       \
    "{'format':1,'kind':'arena','id':'test','player':{'controller':" controller

/* Whole scene files. `keys` is empty or begins with a comma. */
#define SPHERE(keys) ARENA_OF("'sphere'") "}" keys "}"
#define MOMENTUM(keys) ARENA_OF("'momentum'") "}" keys "}"
#define INSTANT(keys) ARENA_OF("'instant'") "}" keys "}"

/* Starts a game with its first seats taken. `text` is a printf format. */
__attribute__((format(printf, 2, 3))) Game arena_for(uint32_t players, const char *text, ...);
Game shipped_arena_for(uint32_t players, const char *id);

void sit(Game *game, uint32_t seat);
void stand(Game *game, uint32_t seat);
void steer(Game *game, uint32_t seat, double x, double z);
void run(Game *game, uint32_t ticks);

/* Sets the first player's input, and runs the game. */
void go(Game *game, double x, double z, uint32_t ticks);

ArenaState *arena_in(const Game *game);
Mover *mover_in(const Game *game, uint32_t seat);
Body *body_in(const Game *game, size_t index);
ArenaProgress *progress_in(const Game *game);
const Piece *piece_in(const Game *game, PieceType type, size_t index);
bool is_open(const Game *game, size_t door);

/* Appends a key with a list of `count` copies of an entry. Each is `step` further along X. */
void append_row(Buffer *text, const char *key, size_t count, Vec3 first, double step,
                const char *other_keys);

/* Reads and writes a replay: one game as a file, with its scene, log and result. Reading checks
 * only that the file is intact. verifier.h checks the result by running the game again. */
#pragma once

#include "common/game/game.h"

#define REPLAY_SUFFIX ".ferry"

enum {
    REPLAY_FORMAT = 1,
    MAX_REPLAY_TICKS_PLAYED = 30 * 60 * TICKS_PER_SECOND,
    MAX_REPLAY_TICKS = 4 * 3600 * TICKS_PER_SECOND, /* includes the wait before the first move */
    MAX_REPLAY_LOG = 8 << 20,
    MAX_REPLAY_SIZE = MAX_REPLAY_LOG + MAX_SCENE + (16 << 10),
};

/* Facts about a game that the Game itself does not hold. */
typedef struct {
    char names[MAX_SEATS][MAX_NAME + 1]; /* by seat; "" for an empty seat */
    uint64_t ended;                      /* in seconds since 1970, or 0 if unknown */
} ReplayHeader;

typedef struct {
    Status status;
    uint32_t cost;
    uint32_t ticks_played; /* the time that leaderboards use */
    uint32_t last_tick;
    uint64_t hash;
} ReplayResult;

/* A Replay retains its scene and owns its log, from replay_read until replay_free. */
typedef struct {
    ReplayHeader header;
    Scene *scene;
    bool started_as_practice;
    Buffer log;
    ReplayResult result; /* as the file claims it */
} Replay;

/* Returns whether the game is still within the limits above. */
bool replay_within_limits(const Game *game);

ReplayResult replay_result_from_game(Game *game);

/* Appends a replay of the game so far. Returns false, and appends nothing, if the game has no log
 * or exceeds the limits, or if memory runs out. */
bool replay_write(Game *game, const ReplayHeader *header, Buffer *out);

/* A bare replay lacks its scene and its player's name, which a class stores only once. The first
 * works as replay_write does, and the second appends the whole replay. */
bool replay_write_bare(Game *game, uint64_t ended, Buffer *out);
bool replay_complete_bare(Bytes bare, Bytes scene_file, const char *name, Buffer *out, Error *err);

/* On failure, the error says what is wrong with the file, and there is nothing to free. */
bool replay_read(Bytes file, Replay *replay, Error *err);
void replay_free(Replay *replay);

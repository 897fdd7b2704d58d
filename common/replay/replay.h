/* A replay: one game as a file, with its scene, its log and its result. docs/replays.md gives the
 * format. Reading proves only that the file is whole; verifier.h runs it again. */
#pragma once

#include "common/game/game.h"

#define REPLAY_SUFFIX ".ferry"

enum {
    REPLAY_FORMAT = 1,
    MAX_REPLAY_TICKS_PLAYED = 30 * 60 * TICKS_PER_SECOND,
    MAX_REPLAY_TICKS = 4 * 3600 * TICKS_PER_SECOND, /* with the wait before the first action */
    MAX_REPLAY_LOG = 8 << 20,
    MAX_REPLAY_SIZE = MAX_REPLAY_LOG + MAX_SCENE + (16 << 10),
};

/* What a game does not know of itself. */
typedef struct {
    char names[MAX_SEATS][MAX_NAME + 1]; /* by seat; empty for nobody */
    uint64_t ended;                      /* in seconds since 1970, or 0 if unknown */
} ReplayHeader;

typedef struct {
    Status status;
    uint32_t cost;
    uint32_t ticks_played; /* the time that boards go by */
    uint32_t last_tick;
    uint64_t hash;
} ReplayResult;

/* It holds its scene and owns its log, from replay_read until replay_free. */
typedef struct {
    ReplayHeader header;
    Scene *scene;
    bool started_as_practice;
    Buffer log;
    ReplayResult result; /* as the file claims it */
} Replay;

/* Whether the game is still within the limits above. */
bool replay_within_limits(const Game *game);

ReplayResult replay_result_from_game(Game *game);

/* Appends the game as it stands. Gives false, and appends nothing, if the game has no log or is
 * beyond the limits, or if memory runs out. */
bool replay_write(Game *game, const ReplayHeader *header, Buffer *out);

/* A refusal names what is wrong with the file, and leaves nothing to free. */
bool replay_read(Bytes file, Replay *replay, Error *err);
void replay_free(Replay *replay);

/* Seeks to any tick of a replay. A verifier runs ahead and saves keyframes, and seeking runs the
 * game forwards from the nearest one. The work is done a tick at a time, so that the caller can
 * spread it over frames.
 *
 * A ReplaySeeker borrows the replay, and owns the rest from seeker_init until seeker_free. */
#pragma once

#include "common/game/action_log.h"
#include "common/replay/verifier.h"

typedef struct {
    uint32_t tick;
    Bytes log; /* the rest of the log after this tick */
    Buffer save;
} Keyframe;

typedef struct {
    Game game; /* the game to show */
    uint32_t target_tick;
    Verifier verifier;
    uint32_t first_action; /* the tick of the first move or movement */
    size_t memory_limit;   /* for keyframes; beyond it every second one is dropped */
    /* The rest is private. */
    Bytes log; /* what `game` has yet to apply */
    LIST_OF(Keyframe) keyframes;
    uint32_t spacing;
    size_t memory;
    LIST_OF(Bytes) moves; /* for each move, the log from that move on */
} ReplaySeeker;

/* Returns false when memory has run out. */
bool seeker_init(ReplaySeeker *seeker, const Replay *replay);
void seeker_free(ReplaySeeker *seeker);

/* Returns the replay's last tick, or the tick at which it was found to be invalid. */
uint32_t seeker_last_tick(const ReplaySeeker *seeker);

/* Sets the target, no later than the last tick. Calls to seeker_step then move towards it. */
void seeker_set_target(ReplaySeeker *seeker, uint32_t tick);
bool seeker_at_target(const ReplaySeeker *seeker);

/* Runs at most one tick, towards the target or else in the verifier. Returns false if nothing is
 * left to do, or if memory has run out. */
bool seeker_step(ReplaySeeker *seeker);

/* Returns the number of moves before a tick. A move is a player's action other than `input`. */
size_t seeker_moves_before(const ReplaySeeker *seeker, uint32_t tick);
size_t seeker_move_count(const ReplaySeeker *seeker);
LogEntry seeker_move(const ReplaySeeker *seeker, size_t index);

/* A replay that can be wound to any tick. A verifier scouts ahead and leaves keyframes, from the
 * nearest of which the shown game is run on. All that work comes in small pieces, so that the
 * caller can spread it over frames.
 *
 * A Reel borrows the replay, and owns the rest from seeker_init until seeker_free. */
#pragma once

#include "common/game/action_log.h"
#include "common/replay/verifier.h"

typedef struct {
    uint32_t tick;
    Bytes log; /* what follows it */
    Buffer save;
} Keyframe;

typedef struct {
    Game game;            /* the one to show */
    uint32_t target_tick; /* the tick that it is being wound to */
    Verifier verifier;
    uint32_t first_action; /* the tick from which the game was played */
    size_t memory_limit;   /* for keyframes; beyond it they are thinned out */
    /* ---------------------------------------------------------------------------------------- */
    Bytes log; /* what `game` has yet to apply */
    LIST_OF(Keyframe) keyframes;
    uint32_t spacing;
    size_t memory;
    LIST_OF(Bytes) moves; /* the log from each of them on */
} ReplaySeeker;

/* Gives false when memory has run out. */
bool seeker_init(ReplaySeeker *seeker, const Replay *replay);
void seeker_free(ReplaySeeker *seeker);

/* The replay's last tick, or the one at which it has been found to differ. */
uint32_t seeker_last_tick(const ReplaySeeker *seeker);

/* Only sets the aim, within the end; seeker_step gets there. */
void seeker_set_target(ReplaySeeker *seeker, uint32_t tick);
bool seeker_at_target(const ReplaySeeker *seeker);

/* Runs at most one tick, towards the aim or else for the scout. Gives false if nothing is left to
 * do, or memory has run out. */
bool seeker_step(ReplaySeeker *seeker);

/* A move is a player's action other than steering. This gives how many were made before a tick. */
size_t seeker_moves_before(const ReplaySeeker *seeker, uint32_t tick);
size_t seeker_move_count(const ReplaySeeker *seeker);
LogEntry seeker_move(const ReplaySeeker *seeker, size_t index);

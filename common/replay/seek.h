/* A replay that can be wound to any tick. A verifier scouts ahead and leaves keyframes, from the
 * nearest of which the shown game is run on. All that work comes in small pieces, so that the
 * caller can spread it over frames.
 *
 * A Reel borrows the replay, and owns the rest from reel_open until reel_close. */
#pragma once

#include "common/game/action_log.h"
#include "common/replay/verify.h"

typedef struct {
    uint32_t tick;
    Bytes log; /* what follows it */
    Buffer save;
} Keyframe;

typedef struct {
    Game game;       /* the one to show */
    uint32_t wanted; /* the tick that it is being wound to */
    Verifier scout;
    uint32_t first_action; /* the tick from which the game was played */
    size_t memory_limit;   /* for keyframes; beyond it they are thinned out */
    /* ---------------------------------------------------------------------------------------- */
    Bytes log; /* what `game` has yet to apply */
    LIST_OF(Keyframe) keyframes;
    uint32_t spacing;
    size_t memory;
    LIST_OF(Bytes) moves; /* the log from each of them on */
} Reel;

/* Gives false when memory has run out. */
bool reel_open(Reel *reel, const Replay *replay);
void reel_close(Reel *reel);

/* The replay's last tick, or the one at which it has been found to differ. */
uint32_t reel_end(const Reel *reel);

/* Only sets the aim, within the end; reel_work gets there. */
void reel_seek(Reel *reel, uint32_t tick);
bool reel_has_arrived(const Reel *reel);

/* Runs at most one tick, towards the aim or else for the scout. Gives false if nothing is left to
 * do, or memory has run out. */
bool reel_work(Reel *reel);

/* A move is a player's action other than steering. This gives how many were made before a tick. */
size_t reel_moves_before(const Reel *reel, uint32_t tick);
size_t reel_move_count(const Reel *reel);
LogEntry reel_move(const Reel *reel, size_t index);

/* Where a room's race stands. A plain value, so the store can keep a copy. */
#pragma once

#include "common/game/race_standing.h"

/* Someone who was there when the round began. */
typedef struct {
    uint32_t member, game, seat;
    char name[MAX_NAME + 1];
    bool bot;
    bool has_left; /* and cannot come back into this round */
} Entrant;

typedef struct {
    RacePhase phase;
    uint32_t round; /* how many have begun */
    uint32_t ticks; /* left of the countdown, and after it, since the start */
    /* These are of the round that is running or has just finished. */
    Standing standings[MAX_GAMES];
    Entrant entrants[MAX_SEATS];
    uint32_t standing_count, entrant_count;
} Race;

static inline bool race_has_entrants(const Race *race) {
    return race->phase == PHASE_RUNNING || race->phase == PHASE_FINISHED;
}

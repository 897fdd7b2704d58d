/* A client's copy of its room's race, and the words for it. A plain value, which starts as all
 * zeroes. The describe functions append to the caller's buffer. */
#pragma once

#include "common/game/race_standing.h"

typedef struct {
    RacePhase phase;
    uint32_t round;
    uint32_t ticks; /* left of the countdown, and after it, since the start */
    bool paused;
    uint64_t heard_ms;             /* when those arrived */
    Standing standings[MAX_GAMES]; /* by game; there are none before a round begins */
} RaceView;

/* Takes a `race`. Gives true if it brought another phase or round. */
bool race_view_take(RaceView *race, const Message *message, uint64_t now_ms);

/* What `ticks` has probably come to. */
double race_view_ticks(const RaceView *race, uint32_t tick_rate, uint64_t now_ms);

/* Fills in the games of the round, the leader first, and gives how many. */
size_t race_view_order(const RaceView *race, uint32_t games[MAX_GAMES]);

/* "1:05.24" */
void describe_race_time(uint32_t ticks, Buffer *out);
/* "2nd" */
void describe_place(uint32_t place, Buffer *out);
/* "Ann is 1st, in 0:21.40 at a cost of 11." */
void describe_standing(const Standing *standing, Buffer *out);
/* The phase, in a sentence; at the finish, with the podium. */
void describe_phase(const RaceView *race, Buffer *out);

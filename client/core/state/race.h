/* A client's copy of the race in its room. It starts zeroed and owns no memory. */
#pragma once

#include "common/game/race_standing.h"

typedef struct {
    RacePhase phase;
    uint32_t round;
    uint32_t ticks; /* left in the countdown, or since the start once the round runs */
    bool paused;
    bool is_cost_first;            /* Wins are placed by cost before time. */
    uint64_t received_ms;          /* when `ticks` arrived */
    Standing standings[MAX_GAMES]; /* by game; there are none before a round begins */
} ClientRace;

/* Applies a `race` message. Returns true if the phase or the round changed. */
bool client_race_apply(ClientRace *race, const Message *message, uint64_t now_ms);

/* Estimates the current value of `ticks`. */
double client_race_ticks(const ClientRace *race, uint32_t tick_rate, uint64_t now_ms);

/* Fills in the games of the round, with the leader first, and returns their count. */
size_t client_race_order(const ClientRace *race, uint32_t games[MAX_GAMES]);

/* Returns the game's place or, until it is won, its rank. Games that are level share either. */
uint32_t client_race_rank(const ClientRace *race, uint32_t game);

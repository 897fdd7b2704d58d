/* A crossing between trips, as the solver sees it: counts of figures, since the figures of one role
 * are interchangeable. All the types here are plain values. */
#pragma once

#include "common/kinds/crossing/model/state.h"

typedef struct {
    Group at[LANDING_COUNT];
    Landing boat;
} Position;

typedef struct {
    Landing to;
    Group load;
} Move;

typedef struct {
    const Rule *rule; /* NULL if no rule is broken */
    uint32_t place;
    Group group; /* those who broke it */
} Breach;

Position position_at_start(const CrossingSpec *puzzle);
bool position_is_goal(const CrossingSpec *puzzle, const Position *position);

/* Passengers are counted at the landing where the boat is, or that it is heading for. */
Position position_of(const CrossingSpec *puzzle, const CrossingState *crossing);

/* The load must be at the boat's landing. */
Position position_after(const CrossingSpec *puzzle, const Position *position, const Move *move);

/* The two positions must be one trip apart. */
Move move_between(const CrossingSpec *puzzle, const Position *before, const Position *after);

/* Judges every landing, as at the start of a game, unless the puzzle judges only departures. */
Breach position_breach(const CrossingSpec *puzzle, const Position *position);

/* Judges a whole trip, and finds the same breach as a game would. */
Breach move_breach(const CrossingSpec *puzzle, const Position *position, const Move *move);

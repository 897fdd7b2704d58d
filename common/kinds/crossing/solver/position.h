/* A crossing between trips, as the solver sees it: counts of figures, since the figures of one role
 * are interchangeable. Both types are plain values. */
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

/* Returns the position with everyone and the boat at one landing, such as the start or the goal. */
Position position_all_at(const CrossingSpec *puzzle, Landing landing);

/* Passengers are counted at the landing where the boat is, or that it is heading for. */
Position position_of(const CrossingSpec *puzzle, const CrossingState *crossing);

/* The two positions must be one trip apart. */
Move move_between(const CrossingSpec *puzzle, const Position *before, const Position *after);

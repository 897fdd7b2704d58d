/* A crossing between trips, as the solver sees it: head counts, with figures of one role
 * interchangeable. Both types are plain values. */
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

/* Everyone, and the boat, at one landing: the start or the goal. */
Position position_all_at(const CrossingSpec *puzzle, Landing landing);

/* Passengers count with the landing that the boat lies at, or is making for. */
Position position_of(const CrossingSpec *puzzle, const CrossingState *crossing);

/* The two must be one trip apart. */
Move move_between(const CrossingSpec *puzzle, const Position *before, const Position *after);

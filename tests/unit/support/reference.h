/* A slow search of a crossing that asks rules.h about every load, to hold the solver to.
 * The caller owns a Reference, and releases it with reference_free. */
#pragma once

#include "common/kinds/crossing/solver/position.h"
#include "tests/unit/support/games.h"

typedef struct {
    Position position;
    uint32_t cost, crossings; /* the least cost from the origin, and the fewest crossings at it */
    uint64_t ways;            /* at that cost; it wraps round */
    uint32_t trips;           /* that leave it */
    uint32_t digest;
    bool done;
} KnownState;

typedef struct {
    const CrossingSpec *puzzle;
    LIST_OF(KnownState) states;
} Reference;

/* From the start, or from the goal. It does not go on from the goal unless it began there. */
Reference reference_search(const CrossingSpec *puzzle, Landing origin);
void reference_free(Reference *reference);

/* NULL if it was not reached. */
KnownState *reference_find(const Reference *reference, const Position *position);

/* A docked game with everyone ashore. */
CrossingState crossing_at(const CrossingSpec *puzzle, const Position *position);

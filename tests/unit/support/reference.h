/* A slow, simple search that checks every load with rules.h, for comparison with the solver. The
 * caller owns a Reference, and releases it with reference_free. */
#pragma once

#include "common/kinds/crossing/solver/position.h"
#include "tests/unit/support/games.h"

typedef struct {
    Position position;
    uint32_t cost, crossings; /* the least cost from the origin, and the fewest crossings at it */
    uint64_t ways;            /* the number of paths at that cost, modulo 2^64 */
    uint32_t trips;           /* the number of trips that leave this state */
    uint32_t digest;
    bool done;
} KnownState;

typedef struct {
    const CrossingSpec *puzzle;
    LIST_OF(KnownState) states;
} Reference;

/* Searches from the start or from the goal. It expands the goal only if it began there. */
Reference reference_search(const CrossingSpec *puzzle, Landing origin);
void reference_free(Reference *reference);

/* Returns NULL if the position was not reached. */
KnownState *reference_find(const Reference *reference, const Position *position);

/* Returns a game state with the boat docked and everyone ashore. */
CrossingState crossing_at(const CrossingSpec *puzzle, const Position *position);

/* A slow, plain search that plays every load by the rules of a real game, for comparison with the
 * solver. It ignores `max_cost`. The caller owns a Reference, and releases it with
 * reference_free. */
#pragma once

#include "common/kinds/crossing/solver/position.h"
#include "tests/unit/support/games.h"

/* The least cost, and the fewest crossings at that cost. */
typedef struct {
    bool is_known;
    uint32_t cost, crossings;
} PathCost;

typedef struct {
    Position position;
    bool is_goal;
    PathCost from_start; /* unknown for a state that can be reached only through a goal */
    PathCost to_goal;
    uint64_t ways;  /* the number of cheapest paths from the start, modulo 2^64 */
    uint32_t trips; /* the number of safe trips that leave this state */
    uint32_t digest;
} KnownState;

typedef struct {
    uint32_t from, to, cost;
} KnownTrip;

typedef struct {
    const CrossingSpec *puzzle;
    LIST_OF(KnownState) states; /* the start is first, unless it breaks a rule */
    LIST_OF(KnownTrip) trips;
    uint32_t states_before_goals; /* those whose `from_start` is known */
    PathCost best;                /* to any goal */
    uint64_t best_ways;
} Reference;

Reference reference_search(const CrossingSpec *puzzle);
void reference_free(Reference *reference);

/* Returns NULL if the position was not reached. */
KnownState *reference_find(const Reference *reference, const Position *position);

/* Returns a game state with the boat docked and everyone ashore. */
CrossingState crossing_at(const CrossingSpec *puzzle, const Position *position);

/* Plays a `cross` to its end. Returns false if it is refused. */
bool play_cross(const CrossingSpec *puzzle, CrossingState *crossing, const Move *move);

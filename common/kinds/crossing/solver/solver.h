/* The exact answer to a river crossing. It keeps nothing between calls, so any thread may call it.
 * The caller owns a Solution, and releases it with solution_free. */
#pragma once

#include "common/base/search_budget.h"
#include "common/kinds/crossing/solver/position.h"

typedef struct {
    bool solvable;
    uint32_t cost;           /* the least; 0 if unsolvable */
    uint32_t crossings;      /* the fewest at that cost */
    char *optimal_solutions; /* how many sequences of moves have that cost, in decimal */
    uint64_t states;         /* safe and reachable, not going on from the goal */
    Move *moves;             /* `crossings` of them */
} Solution;

/* Admits a bridge with 20 walkers, and gives up on worse within a few seconds. */
extern const SearchWork solver_default_budget;

/* An unsolvable puzzle is an answer. False means REASON_TOO_HARD, naming the limit, or
 * REASON_CANCELLED, or no memory; the solution is then all zeroes. */
bool crossing_solve(const CrossingSpec *puzzle, const SearchBudget *budget, Solution *solution,
                    Error *err);
void solution_free(Solution *solution);

/* Solves a river crossing exactly. It keeps no state between calls, so any thread may call it. The
 * caller owns a Solution, and releases it with solution_free. */
#pragma once

#include "common/base/search_budget.h"
#include "common/kinds/crossing/solver/position.h"
#include "common/kinds/crossing/solver/symmetry_finder.h"

typedef struct {
    bool solvable;
    bool is_over_max_cost;   /* it is unsolvable only because of that limit */
    uint32_t cost;           /* the minimum; 0 if unsolvable */
    uint32_t crossings;      /* the fewest at that cost */
    char *optimal_solutions; /* how many sequences of moves have that cost, in decimal */
    char *exact_states; /* safe states that can be reached without passing a goal, in decimal */
    uint64_t states;    /* the same, or UINT64_MAX if they are more */
    Move *moves;        /* one for each crossing */
} Solution;

/* This is enough for a bridge with 20 walkers, and stops a larger search within a few seconds. */
extern const SearchWork solver_default_budget;

/* An unsolvable puzzle is not a failure. Returns false for REASON_TOO_HARD, whose message names the
 * limit, for REASON_CANCELLED, or if memory runs out. The solution is then all zeroes. */
bool crossing_solve(const CrossingSpec *puzzle, const SearchBudget *budget, Solution *solution,
                    Error *err);
/* The answer is the same for each use of symmetry, except that it may have other best moves. */
bool crossing_solve_using(const CrossingSpec *puzzle, SymmetryUse use, const SearchBudget *budget,
                          Solution *solution, Error *err);
void solution_free(Solution *solution);

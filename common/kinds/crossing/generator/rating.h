/* Rates a puzzle's difficulty with the solver. It uses only numbers on which every exact solver
 * must agree, and never the particular optimal solution that this solver returns. */
#pragma once

#include "common/kinds/crossing/generator/blueprint.h"
#include "common/kinds/crossing/solver/solver.h"

typedef struct {
    uint32_t cost; /* UINT32_MAX if it is unsolvable, and then the other fields are 0 */
    uint32_t crossings;
    uint32_t detours; /* the crossings beyond baseline_crossings */
    uint64_t solutions;
    uint32_t score; /* crossings + detours + log2(states) - log2(solutions) / 2 */
} Rating;

/* A Rater starts as all zeroes. Once `failed` is set, memory has run out and ratings are
 * invalid. */
typedef struct {
    uint64_t states; /* the total over all its searches */
    bool failed;
} Rater;

/* Returns the number of ways to place the cast and the boat, which bounds any search. */
uint64_t count_positions(const CrossingSpec *puzzle);

/* Returns the crossings needed if the boat always goes over full and one rower brings it back. */
uint32_t baseline_crossings(const CrossingSpec *puzzle);

Rating rating_of_solution(const CrossingSpec *puzzle, const Solution *solution);
Rating rating_of(Rater *rater, const CrossingSpec *puzzle);

/* Returns true if removing any one rule or twist would change the puzzle's answer. */
bool rating_needs_every_part(Rater *rater, const Blueprint *blueprint, Rating rating);

/* Judges a blueprint by what the solver says of it. It uses only the numbers that every exact
 * solver must agree on, and never which of the best solutions this one happens to give. */
#pragma once

#include "common/kinds/crossing/generator/blueprint.h"

typedef struct {
    uint32_t cost; /* UINT32_MAX if it is unsolvable, and then the rest is 0 */
    uint32_t crossings;
    uint32_t detours; /* the crossings beyond those that the number of seats alone would take */
    uint64_t solutions;
    uint32_t score; /* crossings + detours + log2(states) - log2(solutions) / 2 */
} Rating;

/* Starts as all zeroes. After a search has run out of memory, its verdicts mean nothing. */
typedef struct {
    uint64_t states; /* searched so far */
    bool failed;
} Rater;

/* How many ways there are to place the cast and the boat, which bounds every search of it. */
uint64_t count_positions(const CrossingSpec *puzzle);

/* What it would take with full boats over and one rower back. */
uint32_t baseline_crossings(const CrossingSpec *puzzle);

Rating rating_of(Rater *rater, const CrossingSpec *puzzle);

/* Whether the puzzle would be another one without any one of its rules, its weights, its paces,
 * its crew, its island, or its ban on someone's rowing. */
bool rating_needs_every_part(Rater *rater, const Blueprint *blueprint, Rating rating);

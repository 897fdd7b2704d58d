/* The least cost of reaching a goal from every state that a game can be in, for hints and for
 * grading. The caller owns a CostTable, which borrows its puzzle. It never changes once it is made,
 * so any thread may read it. */
#pragma once

#include "common/base/search_budget.h"
#include "common/kinds/crossing/solver/position.h"
#include "common/kinds/crossing/solver/symmetry_finder.h"

typedef struct CostTable CostTable;

/* Both return NULL for the same reasons as crossing_solve fails. */
CostTable *cost_table_create(const CrossingSpec *puzzle, const SearchBudget *budget, Error *err);
CostTable *cost_table_create_using(const CrossingSpec *puzzle, SymmetryUse use,
                                   const SearchBudget *budget, Error *err);
void cost_table_destroy(CostTable *costs);

/* Returns the bytes that it holds. */
size_t cost_table_size(const CostTable *costs);

/* Returns false if no goal can be reached. It ignores `max_cost`. */
bool cost_table_look_up(const CostTable *costs, const Position *position, uint32_t *cost_left);

/* The position's cost must be known, and above 0. */
Move cost_table_best_move(const CostTable *costs, const Position *position);

/* Counts the cheapest ways from a finished search's origin to one node. It walks back from that
 * node, so it meets only states on such ways, and holds a number only for those at its front. */
#pragma once

#include "common/kinds/crossing/solver/table.h"

/* In decimal, for the caller to free; NULL if the meter refuses. */
char *count_optimal_solutions(const StateTable *table, uint32_t goal, BudgetTracker *tracker);

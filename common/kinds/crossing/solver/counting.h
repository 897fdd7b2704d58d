/* Counts the states and the best solutions of a finished search from the start, exactly, however
 * many there are. Each count is returned in decimal for the caller to free, or as NULL if the
 * budget runs out. */
#pragma once

#include "common/kinds/crossing/solver/table.h"

char *count_states(const StateTable *table, BudgetTracker *tracker);

/* Counts the paths to all the goals of the least cost, which is `cost`. */
char *count_optimal_solutions(const StateTable *table, uint32_t cost, BudgetTracker *tracker);

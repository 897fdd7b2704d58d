/* Dijkstra's search of a puzzle's safe states: by least cost, then by fewest crossings.
 * Each function makes a table, which the caller frees even after a refusal, and leaves the number
 * of states reached in the meter. Where everyone together breaks a rule, that is none. */
#pragma once

#include "common/kinds/crossing/solver/table.h"

/* Reaches the goal, but does not go on from it. */
bool search_from_start(StateTable *table, const CrossingSpec *puzzle, BudgetTracker *tracker);

/* Trips are reversible, so this finds each state's distance to the goal, and the best next state.
 */
bool search_from_goal(StateTable *table, const CrossingSpec *puzzle, BudgetTracker *tracker);

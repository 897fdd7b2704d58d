/* Dijkstra's search over a puzzle's safe states, ordered by cost and then by crossings. It fills in
 * a table, which the caller frees even after a failure, and leaves the number of states reached in
 * the tracker. That number is 0 if the whole cast together breaks a rule. */
#pragma once

#include "common/kinds/crossing/solver/table.h"

/* A search from LANDING_NEAR reaches the goal, but does not expand it. Trips are reversible, so one
 * from LANDING_FAR finds each state's distance to the goal and its best next state. */
bool search_from(Landing landing, StateTable *table, const CrossingSpec *puzzle,
                 BudgetTracker *tracker);

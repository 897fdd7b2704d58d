/* Dijkstra's search over a puzzle's safe states, ordered by cost and then by crossings. Each search
 * fills in a new table, which the caller owns, and leaves the number of nodes that it reached in
 * the tracker. Searches ignore `max_cost`. */
#pragma once

#include "common/kinds/crossing/solver/table.h"

/* A game goes on from a goal if its passengers sail again instead of going ashore. */
typedef enum { STOP_AT_GOALS, PASS_GOALS } AtGoals;

/* Finds each state's distance from the start, and lists the goals. It reaches nothing if the start
 * breaks a rule. */
bool search_from_start(StateTable *table, AtGoals at_goals, BudgetTracker *tracker);

/* Finds each state's distance to a goal, and leaves its best next state in `previous`. If `reached`
 * is not NULL, it is a search from the start with the same symmetry, and only its states are
 * visited. It is required if some role may end anywhere, because the goals are then too many to
 * list. */
bool search_from_goals(StateTable *table, const StateTable *reached, BudgetTracker *tracker);

/* Returns the goal that a search from the start reached most cheaply, and then in the fewest
 * crossings. Returns NO_NODE if there is none within `max_cost`. */
uint32_t search_best_goal(const StateTable *table);

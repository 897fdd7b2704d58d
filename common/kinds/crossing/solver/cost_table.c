#include "common/kinds/crossing/solver/cost_table.h"

#include "common/kinds/crossing/solver/search.h"

#include <stdlib.h>

struct CostTable {
    StateTable table; /* a search from the goals */
};

static bool has_few_goals(const CrossingSpec *puzzle) {
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].goal == ANY_LANDING) return false;
    return true;
}

static bool search_both_ways(StateTable *table, SymmetryUse use, BudgetTracker *tracker) {
    StateTable reached;
    bool finished = table_init(&reached, table->layout.puzzle, use, tracker) &&
                    search_from_start(&reached, PASS_GOALS, tracker) &&
                    search_from_goals(table, &reached, tracker);
    table_free(&reached);
    return finished;
}

CostTable *cost_table_create_using(const CrossingSpec *puzzle, SymmetryUse use,
                                   const SearchBudget *budget, Error *err) {
    BudgetTracker tracker = budget_start(budget, err);
    CostTable *costs = budget_alloc(&tracker, 1, sizeof *costs);
    if (costs && table_init(&costs->table, puzzle, use, &tracker) &&
        (has_few_goals(puzzle) ? search_from_goals(&costs->table, NULL, &tracker)
                               : search_both_ways(&costs->table, use, &tracker)))
        return costs;
    cost_table_destroy(costs);
    return NULL;
}

CostTable *cost_table_create(const CrossingSpec *puzzle, const SearchBudget *budget, Error *err) {
    return cost_table_create_using(puzzle, SYMMETRY_IF_FASTER, budget, err);
}

void cost_table_destroy(CostTable *costs) {
    if (costs) table_free(&costs->table);
    free(costs);
}

size_t cost_table_size(const CostTable *costs) {
    return sizeof *costs + table_size(&costs->table);
}

bool cost_table_look_up(const CostTable *costs, const Position *position, uint32_t *cost_left) {
    uint32_t node = table_find_position(&costs->table, position);
    if (node != NO_NODE) *cost_left = distance_cost(costs->table.distances[node]);
    return node != NO_NODE;
}

Move cost_table_best_move(const CostTable *costs, const Position *position) {
    return table_move_from(&costs->table, table_find_position(&costs->table, position), position);
}

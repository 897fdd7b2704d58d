#include "common/kinds/crossing/solver/solver.h"

#include "common/kinds/crossing/solver/count.h"
#include "common/kinds/crossing/solver/search.h"

#include <stdlib.h>

const SearchWork solver_default_budget = {
    .states = 4000000, .loads = 250000000, .bytes = 256 << 20};

static bool trace_moves(const StateTable *table, uint32_t node, Solution *solution,
                        BudgetTracker *tracker) {
    solution->moves = budget_alloc(tracker, solution->crossings, sizeof *solution->moves);
    if (!solution->moves) return false;
    Position after = table_position(table, node);
    for (uint32_t i = solution->crossings; i-- > 0;) {
        node = table->previous[node];
        Position before = table_position(table, node);
        solution->moves[i] = move_between(table->layout.puzzle, &before, &after);
        after = before;
    }
    return true;
}

static bool read_answer(const StateTable *table, Solution *solution, BudgetTracker *tracker) {
    Position goal_position = position_all_at(table->layout.puzzle, LANDING_FAR);
    uint32_t goal = table_find_position(table, &goal_position);
    solution->states = tracker->done.states;
    solution->solvable = goal != NO_NODE;
    if (!solution->solvable) {
        solution->optimal_solutions = budget_alloc(tracker, sizeof "0", 1);
        if (solution->optimal_solutions) solution->optimal_solutions[0] = '0';
        return solution->optimal_solutions != NULL;
    }
    solution->cost = distance_cost(table->distances[goal]);
    solution->crossings = distance_crossings(table->distances[goal]);
    solution->optimal_solutions = count_optimal_solutions(table, goal, tracker);
    return solution->optimal_solutions && trace_moves(table, goal, solution, tracker);
}

bool crossing_solve(const CrossingSpec *puzzle, const SearchBudget *budget, Solution *solution,
                    Error *err) {
    *solution = (Solution){0};
    BudgetTracker tracker = budget_start(budget, err);
    StateTable table;
    bool answered =
        search_from_start(&table, puzzle, &tracker) && read_answer(&table, solution, &tracker);
    table_free(&table);
    if (!answered) solution_free(solution);
    return answered;
}

void solution_free(Solution *solution) {
    free(solution->optimal_solutions);
    free(solution->moves);
    *solution = (Solution){0};
}

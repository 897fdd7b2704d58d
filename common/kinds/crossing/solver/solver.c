#include "common/kinds/crossing/solver/solver.h"

#include "common/kinds/crossing/solver/counting.h"
#include "common/kinds/crossing/solver/search.h"

#include <stdlib.h>

const SearchWork solver_default_budget = {
    .states = 4000000, .loads = 250000000, .bytes = 256 << 20};

/* The table has a path of classes, so the moves are found by following it from the start. */
static bool trace_moves(const StateTable *table, uint32_t node, Solution *solution,
                        BudgetTracker *tracker) {
    solution->moves = budget_alloc(tracker, solution->crossings, sizeof *solution->moves);
    uint32_t *path =
        solution->moves ? budget_alloc(tracker, solution->crossings, sizeof *path) : NULL;
    if (!path) return false;
    for (uint32_t i = solution->crossings; i-- > 0; node = table->previous[node]) path[i] = node;
    Position position = position_at_start(table->layout.puzzle);
    for (uint32_t i = 0; i < solution->crossings; i++) {
        solution->moves[i] = table_move_to(table, path[i], &position);
        position = position_after(table->layout.puzzle, &position, &solution->moves[i]);
    }
    budget_free(tracker, path, solution->crossings, sizeof *path);
    return true;
}

static bool read_answer(const StateTable *table, Solution *solution, BudgetTracker *tracker) {
    solution->exact_states = count_states(table, tracker);
    if (!solution->exact_states) return false;
    solution->states = strtoull(solution->exact_states, NULL, 10);
    uint32_t goal = search_best_goal(table);
    solution->solvable = goal != NO_NODE;
    if (!solution->solvable) {
        solution->is_over_max_cost = table->goals.count > 0;
        solution->optimal_solutions = budget_alloc(tracker, sizeof "0", 1);
        if (solution->optimal_solutions) solution->optimal_solutions[0] = '0';
        return solution->optimal_solutions != NULL;
    }
    solution->cost = distance_cost(table->distances[goal]);
    solution->crossings = distance_crossings(table->distances[goal]);
    solution->optimal_solutions = count_optimal_solutions(table, solution->cost, tracker);
    return solution->optimal_solutions && trace_moves(table, goal, solution, tracker);
}

bool crossing_solve_using(const CrossingSpec *puzzle, SymmetryUse use, const SearchBudget *budget,
                          Solution *solution, Error *err) {
    *solution = (Solution){0};
    BudgetTracker tracker = budget_start(budget, err);
    StateTable table;
    bool answered = table_init(&table, puzzle, use, &tracker) &&
                    search_from_start(&table, STOP_AT_GOALS, &tracker) &&
                    read_answer(&table, solution, &tracker);
    table_free(&table);
    if (!answered) solution_free(solution);
    return answered;
}

bool crossing_solve(const CrossingSpec *puzzle, const SearchBudget *budget, Solution *solution,
                    Error *err) {
    return crossing_solve_using(puzzle, SYMMETRY_IF_FASTER, budget, solution, err);
}

void solution_free(Solution *solution) {
    free(solution->optimal_solutions);
    free(solution->exact_states);
    free(solution->moves);
    *solution = (Solution){0};
}

#include "common/kinds/crossing/solver/solver.h"

#include "common/kinds/crossing/solver/count.h"
#include "common/kinds/crossing/solver/search.h"

#include <stdlib.h>

const Work solver_default_budget = {.states = 4000000, .loads = 250000000, .bytes = 256 << 20};

static bool trace_moves(const Table *table, uint32_t node, Solution *solution, Meter *meter) {
    solution->moves = meter_take(meter, solution->crossings, sizeof *solution->moves);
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

static bool read_answer(const Table *table, Solution *solution, Meter *meter) {
    Position all_over = position_all_at(table->layout.puzzle, LANDING_FAR);
    uint32_t goal = table_find_position(table, &all_over);
    solution->states = meter->done.states;
    solution->solvable = goal != NO_NODE;
    if (!solution->solvable) {
        solution->optimal_solutions = meter_take(meter, sizeof "0", 1);
        if (solution->optimal_solutions) solution->optimal_solutions[0] = '0';
        return solution->optimal_solutions != NULL;
    }
    solution->cost = distance_cost(table->distances[goal]);
    solution->crossings = distance_crossings(table->distances[goal]);
    solution->optimal_solutions = count_cheapest_ways(table, goal, meter);
    return solution->optimal_solutions && trace_moves(table, goal, solution, meter);
}

bool puzzle_solve(const Puzzle *puzzle, const Effort *effort, Solution *solution, Refusal *why) {
    *solution = (Solution){0};
    Meter meter = meter_start(effort, why);
    Table table;
    bool answered =
        search_from_start(&table, puzzle, &meter) && read_answer(&table, solution, &meter);
    table_free(&table);
    if (!answered) solution_free(solution);
    return answered;
}

void solution_free(Solution *solution) {
    free(solution->optimal_solutions);
    free(solution->moves);
    *solution = (Solution){0};
}

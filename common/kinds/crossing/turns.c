#include "common/kinds/crossing/turns.h"

#include "common/codec/message.h"
#include "common/kinds/crossing/solver/search.h"

#include <stdlib.h>

static uint32_t turn_count(const void *state) {
    return ((const CrossingState *)state)->crossings;
}

/* A cast that can be played has no count too large for a byte. */
static void write_cross(const CrossingSpec *puzzle, const Position *before, const Position *after,
                        Buffer *frame) {
    Move move = move_between(puzzle, before, after);
    uint8_t counts[MAX_ROLES];
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        counts[role] = (uint8_t)move.load.of[role];
    message_write(frame,
                  &(Message){MSG_CROSS, .cross = {move.to + 1, {counts, puzzle->role_count}}});
}

static void action_between(const void *spec, const void *before, const void *after, Buffer *frame) {
    Position from = position_of(spec, before), to = position_of(spec, after);
    write_cross(spec, &from, &to, frame);
}

static void free_solution(void *solution_table) {
    if (solution_table) table_free(solution_table);
    free(solution_table);
}

static void *solve(const void *spec, const SearchBudget *budget, Error *err) {
    BudgetTracker tracker = budget_start(budget, err);
    StateTable *table = budget_alloc(&tracker, 1, sizeof *table);
    if (table && search_from_goal(table, spec, &tracker)) return table;
    free_solution(table);
    return NULL;
}

static size_t solution_size(const void *solution_table) {
    return sizeof(StateTable) + table_size(solution_table);
}

static void land_a_passenger(const CrossingSpec *puzzle, const CrossingState *crossing,
                             Buffer *frame) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        if (crossing->places[figure] < ABOARD) continue;
        message_write(frame,
                      &(Message){MSG_LAND, .land = {crossing_role_of(puzzle, figure), figure + 1}});
        return;
    }
}

static bool best_action(const void *spec, const void *solution_table, const void *state,
                        uint32_t *cost_left, Buffer *frame) {
    const StateTable *table = solution_table;
    const CrossingState *crossing = state;
    Position position = position_of(spec, crossing);
    uint32_t node = table_find_position(table, &position);
    if (crossing->broken_rule || node == NO_NODE) return false;
    *cost_left = distance_cost(table->distances[node]);
    if (*cost_left == 0) {
        land_a_passenger(spec, crossing, frame);
        return true;
    }
    Position next = table_position(table, table->previous[node]);
    write_cross(spec, &position, &next, frame);
    return true;
}

const TurnBasedKind crossing_turns = {
    .turn_count = turn_count,
    .action_between = action_between,
    .solve = solve,
    .free_solution = free_solution,
    .solution_size = solution_size,
    .best_action = best_action,
};

#include "common/kinds/crossing/solver/solver.h"

#include "common/kinds/crossing/solver/bigint.h"
#include "common/kinds/crossing/solver/movegen.h"
#include "common/kinds/crossing/solver/queue.h"
#include "common/kinds/crossing/solver/search.h"

#include <stdlib.h>

typedef struct {
    const StateTable *table;
    BudgetTracker *tracker;
    NodeQueue queue; /* ordered by the cost to the goal */
    BigintPool pool;
    uint32_t *paths; /* for each node reached, a handle to its count of paths to the goal */
    uint32_t total_cost;
    QueueEntry current;
} PathCounter;

static bool enqueue_node(PathCounter *counter, QueueEntry entry, uint64_t paths) {
    counter->paths[entry.node] = bigint_create(&counter->pool, paths);
    return counter->paths[entry.node] > 0 && queue_push(&counter->queue, entry, counter->tracker);
}

static bool add_to_predecessors(void *context, const TripBatch *trips) {
    PathCounter *counter = context;
    uint32_t nodes[MAX_TRIPS], cost_here = counter->total_cost - counter->current.cost;
    table_find(counter->table, trips->keys, trips->count, nodes);
    for (uint32_t i = 0; i < trips->count; i++) {
        uint32_t node = nodes[i], cost = trips->costs[i];
        if (node == NO_NODE || distance_cost(counter->table->distances[node]) + cost != cost_here)
            continue;
        if (counter->paths[node] == 0 &&
            !enqueue_node(counter, (QueueEntry){counter->current.cost + cost, node}, 0))
            return false;
        if (!bigint_add(&counter->pool, counter->paths[node],
                        counter->paths[counter->current.node]))
            return false;
    }
    return true;
}

static char *walk_back(PathCounter *counter) {
    MoveGen gen;
    movegen_init(&gen, counter->table, counter->tracker, add_to_predecessors, counter);
    while (queue_pop(&counter->queue, &counter->current, counter->tracker)) {
        uint32_t node = counter->current.node;
        if (counter->current.cost == counter->total_cost)
            return bigint_to_decimal(&counter->pool, counter->paths[node]);
        if (!movegen_visit(&gen, node)) break;
        bigint_destroy(&counter->pool, counter->paths[node]);
    }
    return NULL;
}

/* Counts the cheapest paths from the origin of a finished search to `goal`. It walks back from the
 * goal, so it visits only states on such paths, and keeps a count only for its frontier. Returns
 * the count in decimal for the caller to free, or NULL if the budget runs out. */
static char *count_optimal_solutions(const StateTable *table, uint32_t goal,
                                     BudgetTracker *tracker) {
    PathCounter counter = {
        .table = table,
        .tracker = tracker,
        .pool = {.tracker = tracker},
        .paths = budget_alloc(tracker, table->node_count, sizeof *counter.paths),
        .total_cost = distance_cost(table->distances[goal]),
    };
    char *text = counter.paths && enqueue_node(&counter, (QueueEntry){0, goal}, 1)
                     ? walk_back(&counter)
                     : NULL;
    queue_free(&counter.queue, tracker);
    bigint_pool_free(&counter.pool);
    budget_free(tracker, counter.paths, table->node_count, sizeof *counter.paths);
    return text;
}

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
    bool answered = search_from(LANDING_NEAR, &table, puzzle, &tracker) &&
                    read_answer(&table, solution, &tracker);
    table_free(&table);
    if (!answered) solution_free(solution);
    return answered;
}

void solution_free(Solution *solution) {
    free(solution->optimal_solutions);
    free(solution->moves);
    *solution = (Solution){0};
}

#include "common/kinds/crossing/solver/count.h"

#include "common/kinds/crossing/solver/bigint.h"
#include "common/kinds/crossing/solver/movegen.h"
#include "common/kinds/crossing/solver/queue.h"

typedef struct {
    const StateTable *table;
    BudgetTracker *tracker;
    NodeQueue queue; /* by the cost still to go */
    BigintPool pool;
    uint32_t *ways; /* for each node that has been met, the tally of its ways to the goal */
    uint32_t whole_cost;
    QueueEntry current;
} PathCounter;

static bool enqueue_node(PathCounter *counter, QueueEntry entry, uint64_t ways) {
    counter->ways[entry.node] = bigint_create(&counter->pool, ways);
    return counter->ways[entry.node] > 0 && queue_push(&counter->queue, entry, counter->tracker);
}

static bool pass_ways_back(void *context, const TripBatch *trips) {
    PathCounter *counter = context;
    uint32_t nodes[MAX_TRIPS], cost_here = counter->whole_cost - counter->current.cost;
    table_find(counter->table, trips->keys, trips->count, nodes);
    for (uint32_t i = 0; i < trips->count; i++) {
        uint32_t node = nodes[i], cost = trips->costs[i];
        if (node == NO_NODE || distance_cost(counter->table->distances[node]) + cost != cost_here)
            continue;
        if (counter->ways[node] == 0 &&
            !enqueue_node(counter, (QueueEntry){counter->current.cost + cost, node}, 0))
            return false;
        if (!bigint_add(&counter->pool, counter->ways[node], counter->ways[counter->current.node]))
            return false;
    }
    return true;
}

static char *walk_back(PathCounter *counter) {
    MoveGen gen;
    movegen_init(&gen, counter->table, counter->tracker, pass_ways_back, counter);
    while (queue_pop(&counter->queue, &counter->current, counter->tracker)) {
        uint32_t node = counter->current.node;
        if (counter->current.cost == counter->whole_cost)
            return bigint_to_decimal(&counter->pool, counter->ways[node]);
        if (!movegen_visit(&gen, node)) break;
        bigint_destroy(&counter->pool, counter->ways[node]);
    }
    return NULL;
}

char *count_optimal_solutions(const StateTable *table, uint32_t goal, BudgetTracker *tracker) {
    PathCounter counter = {
        .table = table,
        .tracker = tracker,
        .pool = {.tracker = tracker},
        .ways = budget_alloc(tracker, table->node_count, sizeof *counter.ways),
        .whole_cost = distance_cost(table->distances[goal]),
    };
    char *text = counter.ways && enqueue_node(&counter, (QueueEntry){0, goal}, 1)
                     ? walk_back(&counter)
                     : NULL;
    queue_free(&counter.queue, tracker);
    bigint_pool_free(&counter.pool);
    budget_free(tracker, counter.ways, table->node_count, sizeof *counter.ways);
    return text;
}

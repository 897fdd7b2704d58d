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
} Count;

static bool meet(Count *count, QueueEntry met, uint64_t ways) {
    count->ways[met.node] = bigint_create(&count->pool, ways);
    return count->ways[met.node] > 0 && queue_push(&count->queue, met, count->tracker);
}

static bool pass_ways_back(void *context, const TripBatch *trips) {
    Count *count = context;
    uint32_t nodes[MAX_TRIPS], cost_here = count->whole_cost - count->current.cost;
    table_find(count->table, trips->keys, trips->count, nodes);
    for (uint32_t i = 0; i < trips->count; i++) {
        uint32_t node = nodes[i], cost = trips->costs[i];
        if (node == NO_NODE || distance_cost(count->table->distances[node]) + cost != cost_here)
            continue;
        if (count->ways[node] == 0 &&
            !meet(count, (QueueEntry){count->current.cost + cost, node}, 0))
            return false;
        if (!bigint_add(&count->pool, count->ways[node], count->ways[count->current.node]))
            return false;
    }
    return true;
}

static char *walk_back(Count *count) {
    MoveGen gen;
    movegen_init(&gen, count->table, count->tracker, pass_ways_back, count);
    while (queue_pop(&count->queue, &count->current, count->tracker)) {
        uint32_t node = count->current.node;
        if (count->current.cost == count->whole_cost)
            return bigint_to_decimal(&count->pool, count->ways[node]);
        if (!movegen_visit(&gen, node)) break;
        bigint_destroy(&count->pool, count->ways[node]);
    }
    return NULL;
}

char *count_optimal_solutions(const StateTable *table, uint32_t goal, BudgetTracker *tracker) {
    Count count = {
        .table = table,
        .tracker = tracker,
        .pool = {.tracker = tracker},
        .ways = budget_alloc(tracker, table->node_count, sizeof *count.ways),
        .whole_cost = distance_cost(table->distances[goal]),
    };
    char *text = count.ways && meet(&count, (QueueEntry){0, goal}, 1) ? walk_back(&count) : NULL;
    queue_free(&count.queue, tracker);
    bigint_pool_free(&count.pool);
    budget_free(tracker, count.ways, table->node_count, sizeof *count.ways);
    return text;
}

#include "common/kinds/crossing/solver/count.h"

#include "common/kinds/crossing/solver/bigint.h"
#include "common/kinds/crossing/solver/movegen.h"
#include "common/kinds/crossing/solver/queue.h"

typedef struct {
    const Table *table;
    Meter *meter;
    Queue queue; /* by the cost still to go */
    Tallies tallies;
    uint32_t *ways; /* for each node that has been met, the tally of its ways to the goal */
    uint32_t whole_cost;
    Waiting current;
} Count;

static bool meet(Count *count, Waiting met, uint64_t ways) {
    count->ways[met.node] = tally_new(&count->tallies, ways);
    return count->ways[met.node] > 0 && queue_push(&count->queue, met, count->meter);
}

static bool pass_ways_back(void *context, const Trips *trips) {
    Count *count = context;
    uint32_t nodes[MOST_TRIPS], cost_here = count->whole_cost - count->current.cost;
    table_find(count->table, trips->keys, trips->count, nodes);
    for (uint32_t i = 0; i < trips->count; i++) {
        uint32_t node = nodes[i], cost = trips->costs[i];
        if (node == NO_NODE || distance_cost(count->table->distances[node]) + cost != cost_here)
            continue;
        if (count->ways[node] == 0 && !meet(count, (Waiting){count->current.cost + cost, node}, 0))
            return false;
        if (!tally_add(&count->tallies, count->ways[node], count->ways[count->current.node]))
            return false;
    }
    return true;
}

static char *walk_back(Count *count) {
    TripFinder finder;
    trip_finder_make(&finder, count->table, count->meter, pass_ways_back, count);
    while (queue_pop(&count->queue, &count->current, count->meter)) {
        uint32_t node = count->current.node;
        if (count->current.cost == count->whole_cost)
            return tally_in_decimal(&count->tallies, count->ways[node]);
        if (!trips_visit(&finder, node)) break;
        tally_drop(&count->tallies, count->ways[node]);
    }
    return NULL;
}

char *count_cheapest_ways(const Table *table, uint32_t goal, Meter *meter) {
    Count count = {
        .table = table,
        .meter = meter,
        .tallies = {.meter = meter},
        .ways = meter_take(meter, table->node_count, sizeof *count.ways),
        .whole_cost = distance_cost(table->distances[goal]),
    };
    char *text = count.ways && meet(&count, (Waiting){0, goal}, 1) ? walk_back(&count) : NULL;
    queue_free(&count.queue, meter);
    tallies_free(&count.tallies);
    meter_release(meter, count.ways, table->node_count, sizeof *count.ways);
    return text;
}

#include "common/crossing/solver/search.h"

#include "common/crossing/solver/queue.h"
#include "common/crossing/solver/trips.h"

#include <string.h>

/* Leaves room in 32 bits for one more trip at any pace. */
#define MOST_COST 4000000000U

typedef struct {
    Table *table;
    Meter *meter;
    Queue queue;
    uint32_t node; /* whose trips are being tried */
    Distance distance;
} Search;

static bool improve(Search *search, uint32_t node, Distance distance) {
    Table *table = search->table;
    Distance known = table->distances[node];
    table->distances[node] = distance;
    table->previous[node] = search->node;
    if (known == UNREACHED) {
        if (!meter_allows_states(search->meter, ++search->meter->done.states)) return false;
    } else if (distance_cost(known) == distance_cost(distance)) {
        return true; /* it already waits at this cost */
    }
    return queue_push(&search->queue, (Waiting){distance_cost(distance), node}, search->meter);
}

static bool try_trip(void *context, const Key *reached, uint32_t cost) {
    Search *search = context;
    uint32_t node = table_add(search->table, reached, search->meter);
    if (node == NO_NODE) return false;
    Distance distance = distance_after_trip(search->distance, cost);
    Distance known = search->table->distances[node];
    return (known != UNREACHED && known <= distance) || improve(search, node, distance);
}

static bool is_node_of(const Table *table, uint32_t node, const Key *key) {
    Key own = table_key(table, node);
    return memcmp(own.words, key->words, table->layout.word_count * sizeof *own.words) == 0;
}

static bool drain_queue(Search *search, const Key *dead_end) {
    while (search->queue.count > 0) {
        Waiting next;
        if (!queue_pop(&search->queue, &next, search->meter)) return false;
        search->node = next.node;
        search->distance = search->table->distances[next.node];
        if (distance_cost(search->distance) < next.cost) continue; /* it has had its turn */
        if (next.cost > MOST_COST)
            return refuse(search->meter->why, REASON_TOO_HARD,
                          "This puzzle is too hard: its costs pass the limit of %u.", MOST_COST);
        if (dead_end && is_node_of(search->table, next.node, dead_end)) continue;
        if (!trips_visit(search->table, next.node, search->meter, try_trip, search)) return false;
    }
    return true;
}

/* A number of states that is sure to be reached. With no rules, a rower who can cross alone or
 * with any one other can share the rest out between the banks in every way. */
static uint64_t least_states(const Puzzle *puzzle) {
    if (puzzle->rule_count > 0 || puzzle->seats < 2 || puzzle->min_crew > 1) return 0;
    uint64_t shares = 1;
    uint32_t rowing_roles = 0, heaviest = 0;
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++) {
        bool is_ferryman = role->rows && rowing_roles++ == 0;
        if (shares < UINT32_MAX) shares *= role->count + !is_ferryman;
        if (role->weight > heaviest) heaviest = role->weight;
    }
    if (rowing_roles == 0 || (puzzle->max_weight > 0 && 2 * heaviest > puzzle->max_weight))
        return 0;
    if (rowing_roles < puzzle->role_count) return shares;
    /* If all row, the boat can be at either bank, unless it is empty or only the goal leads there.
     */
    uint32_t first_count = puzzle->roles[0].count;
    uint64_t states = 2 * (shares + shares / first_count);
    return states - 2 - puzzle->role_count;
}

static bool search_from(Landing landing, Table *table, const Puzzle *puzzle, Meter *meter) {
    *table = (Table){0};
    meter->done.states = 0;
    if (!meter_allows_states(meter, least_states(puzzle)) || !table_make(table, puzzle, meter))
        return false;
    Position origin = position_all_at(puzzle, landing), goal = position_all_at(puzzle, LANDING_FAR);
    if (rules_broken_by(puzzle, &origin.at[landing], false)) return true;
    Key origin_key = key_of(&table->layout, &origin), goal_key = key_of(&table->layout, &goal);
    Search search = {.table = table, .meter = meter, .node = NO_NODE};
    uint32_t node = table_add(table, &origin_key, meter);
    bool finished = node != NO_NODE && improve(&search, node, AT_ORIGIN) &&
                    drain_queue(&search, landing == LANDING_FAR ? NULL : &goal_key);
    queue_free(&search.queue, meter);
    return finished;
}

bool search_from_start(Table *table, const Puzzle *puzzle, Meter *meter) {
    return search_from(LANDING_NEAR, table, puzzle, meter);
}

bool search_from_goal(Table *table, const Puzzle *puzzle, Meter *meter) {
    return search_from(LANDING_FAR, table, puzzle, meter);
}

#include "common/kinds/crossing/solver/search.h"

#include "common/kinds/crossing/solver/movegen.h"
#include "common/kinds/crossing/solver/queue.h"

/* This leaves room in 32 bits for one more trip at any pace. */
#define MAX_COST 4000000000U

typedef struct {
    StateTable *table;
    BudgetTracker *tracker;
    NodeQueue queue;
    uint32_t node; /* the node that is being expanded */
} Search;

static bool improve(Search *search, uint32_t node, Distance distance) {
    StateTable *table = search->table;
    Distance known = table->distances[node];
    table->distances[node] = distance;
    table->previous[node] = search->node;
    if (known == UNREACHED) {
        if (!budget_allows_states(search->tracker, ++search->tracker->done.states)) return false;
    } else if (distance_cost(known) == distance_cost(distance)) {
        return true; /* it is already queued at this cost */
    }
    return queue_push(&search->queue, (QueueEntry){distance_cost(distance), node}, search->tracker);
}

static bool try_trips(void *context, const TripBatch *trips) {
    Search *search = context;
    uint32_t nodes[MAX_TRIPS];
    if (!table_add(search->table, trips->keys, trips->count, nodes, search->tracker)) return false;
    const Distance *distances = search->table->distances, so_far = distances[search->node];
    for (uint32_t i = 0; i < trips->count; i++) {
        Distance distance = distance_after_trip(so_far, trips->costs[i]);
        if (distance_is_less(distance, distances[nodes[i]]) && !improve(search, nodes[i], distance))
            return false;
    }
    return true;
}

static bool drain_queue(Search *search, uint32_t goal_node) {
    MoveGen gen;
    movegen_init(&gen, search->table, search->tracker, try_trips, search);
    while (search->queue.count > 0) {
        QueueEntry next;
        if (!queue_pop(&search->queue, &next, search->tracker)) return false;
        __builtin_prefetch(&search->table->distances[queue_peek(&search->queue, next.node)]);
        bool is_stale = distance_cost(search->table->distances[next.node]) < next.cost;
        if (is_stale || next.node == goal_node) continue;
        if (next.cost > MAX_COST)
            return error_set(search->tracker->err, REASON_TOO_HARD,
                             "This puzzle is too hard: its costs pass the limit of %u.", MAX_COST);
        search->node = next.node;
        if (!movegen_visit(&gen, next.node)) return false;
    }
    return true;
}

/* Returns a lower bound on the number of reachable states. With no rules, a rower who can cross
 * alone or with any one other figure can split the rest between the banks in every way. */
static uint64_t min_states(const CrossingSpec *puzzle) {
    if (puzzle->rule_count > 0 || puzzle->seats < 2 || puzzle->min_crew > 1) return 0;
    uint64_t splits = 1;
    uint32_t rowing_roles = 0, heaviest = 0;
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++) {
        bool is_first_rower = role->rows && rowing_roles++ == 0;
        if (splits < UINT32_MAX) splits *= role->count + !is_first_rower;
        if (role->weight > heaviest) heaviest = role->weight;
    }
    if (rowing_roles == 0 || (puzzle->max_weight > 0 && 2 * heaviest > puzzle->max_weight))
        return 0;
    if (rowing_roles < puzzle->role_count) return splits; /* of everyone but that rower */
    /* If everyone rows, the boat can be at either bank, unless that bank is empty or the state can
     * only be reached through the goal. */
    uint32_t first_count = puzzle->roles[0].count;
    uint64_t states = 2 * (splits + splits / first_count);
    return states - 2 - puzzle->role_count;
}

static bool add_position(StateTable *table, const Position *position, uint32_t *node,
                         BudgetTracker *tracker) {
    return table_add(table, key_of(&table->layout, position).words, 1, node, tracker);
}

bool search_from(Landing landing, StateTable *table, const CrossingSpec *puzzle,
                 BudgetTracker *tracker) {
    *table = (StateTable){0};
    tracker->done.states = 0;
    if (!budget_allows_states(tracker, min_states(puzzle)) || !table_init(table, puzzle, tracker))
        return false;
    Position origin = position_all_at(puzzle, landing), goal = position_all_at(puzzle, LANDING_FAR);
    if (rules_broken_by(puzzle, &origin.at[landing], landing)) return true;
    uint32_t first, goal_node = NO_NODE;
    if (!add_position(table, &origin, &first, tracker) ||
        (landing != LANDING_FAR && !add_position(table, &goal, &goal_node, tracker)))
        return false;
    Search search = {.table = table, .tracker = tracker, .node = NO_NODE};
    bool finished = improve(&search, first, AT_ORIGIN) && drain_queue(&search, goal_node);
    queue_free(&search.queue, tracker);
    return finished;
}

#include "common/kinds/crossing/solver/search.h"

#include "common/kinds/crossing/solver/movegen.h"
#include "common/kinds/crossing/solver/queue.h"

#include <string.h>

/* This leaves room in 32 bits for one more trip at any pace. */
#define MAX_COST 4000000000U

typedef struct {
    StateTable *table;
    BudgetTracker *tracker;
    Direction direction;
    AtGoals at_goals;         /* for a search from the start */
    const StateTable *within; /* the only states to visit, or NULL */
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

static void copy_key(const StateTable *table, uint64_t *to, size_t to_index, const uint64_t *from,
                     size_t from_index) {
    size_t words = table->layout.word_count;
    memcpy(&to[to_index * words], &from[from_index * words], words * sizeof *to);
}

static bool try_trips(void *context, const TripBatch *trips) {
    Search *search = context;
    StateTable *table = search->table;
    uint32_t nodes[MAX_TRIPS];
    if (!table_add(table, trips->keys, trips->count, nodes, search->tracker)) return false;
    const Distance *distances = table->distances, so_far = distances[search->node];
    for (uint32_t i = 0; i < trips->count; i++) {
        Distance distance = distance_after_trip(so_far, trips->costs[i]);
        if (!distance_is_less(distance, distances[nodes[i]])) continue;
        if (!improve(search, nodes[i], distance)) return false;
        if (table->unsorted_keys)
            copy_key(table, table->unsorted_keys, nodes[i], trips->unsorted_keys, i);
    }
    return true;
}

static bool try_trips_within(void *context, const TripBatch *trips) {
    Search *search = context;
    uint32_t nodes[MAX_TRIPS];
    table_find(search->within, trips->keys, trips->count, nodes);
    TripBatch kept = {0};
    for (size_t i = 0; i < trips->count; i++) {
        if (nodes[i] == NO_NODE) continue;
        copy_key(search->table, kept.keys, kept.count, trips->keys, i);
        copy_key(search->table, kept.unsorted_keys, kept.count, trips->unsorted_keys, i);
        kept.costs[kept.count++] = trips->costs[i];
    }
    return try_trips(search, &kept);
}

static bool expand(Search *search, MoveGen *gen, uint32_t node) {
    StateTable *table = search->table;
    search->node = node;
    movegen_read_node(gen, node);
    if (search->direction == FORWARD && position_is_goal(table->layout.puzzle, &gen->position)) {
        if (!BUDGET_PUSH(search->tracker, table->goals, node)) return false;
        if (search->at_goals == STOP_AT_GOALS) return true;
    }
    return movegen_visit(gen, search->within ? try_trips_within : try_trips, search);
}

static bool drain_queue(Search *search) {
    MoveGen gen;
    movegen_init(&gen, search->table, search->direction, search->tracker);
    while (search->queue.count > 0) {
        QueueEntry next;
        if (!queue_pop(&search->queue, &next, search->tracker)) return false;
        __builtin_prefetch(&search->table->distances[queue_peek(&search->queue, next.node)]);
        bool is_stale = distance_cost(search->table->distances[next.node]) < next.cost;
        if (is_stale) continue;
        if (next.cost > MAX_COST)
            return error_set(search->tracker->err, REASON_TOO_HARD,
                             "This puzzle is too hard: its costs pass the limit of %u.", MAX_COST);
        if (!expand(search, &gen, next.node)) return false;
    }
    return true;
}

/* Returns a lower bound on the number of reachable states. With no rules, a rower who can cross
 * alone or with any one other figure can split the rest between the banks in every way. */
static double min_states(const CrossingSpec *puzzle) {
    if (!crossing_has_usual_goal(puzzle)) return 0;
    if (puzzle->rule_count > 0 || puzzle->seats < 2 || puzzle->min_crew > 1) return 0;
    double splits = 1;
    uint32_t rowing_roles = 0, heaviest = 0;
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++) {
        bool is_first_rower = role->rows && rowing_roles++ == 0;
        splits *= role->count + !is_first_rower;
        if (role->weight > heaviest) heaviest = role->weight;
    }
    if (rowing_roles == 0 || (puzzle->max_weight > 0 && 2 * heaviest > puzzle->max_weight))
        return 0;
    if (rowing_roles < puzzle->role_count) return splits; /* of everyone but that rower */
    /* If everyone rows, the boat can be at either bank, unless that bank is empty or the state can
     * only be reached through the goal. */
    uint32_t first_count = puzzle->roles[0].count;
    return 2 * (splits + splits / first_count) - 2 - puzzle->role_count;
}

/* A class has at most one state for each order of the blocks. */
static uint64_t min_nodes(const StateTable *table) {
    double nodes = min_states(table->layout.puzzle);
    for (uint32_t i = 0; i < table->symmetry.family_count; i++)
        for (uint32_t blocks = table->symmetry.families[i].block_count; blocks > 1; blocks--)
            nodes /= blocks;
    return nodes < (double)INT64_MAX ? (uint64_t)nodes : UINT64_MAX;
}

static bool add_origin(Search *search, const Position *position) {
    StateTable *table = search->table;
    if (position_breach(table->layout.puzzle, position).rule) return true;
    uint32_t node;
    return table_add(table, table_key_of(table, position).words, 1, &node, search->tracker) &&
           improve(search, node, AT_ORIGIN);
}

static bool add_start(Search *search) {
    Position start = position_at_start(search->table->layout.puzzle);
    return add_origin(search, &start);
}

static bool add_reached_goals(Search *search) {
    for (size_t i = 0; i < search->within->goals.count; i++) {
        Position goal = table_position(search->within, search->within->goals.items[i]);
        if (!add_origin(search, &goal)) return false;
    }
    return true;
}

/* The goals differ only in where the boat is, and it cannot arrive at a landing with nobody. */
static bool add_all_goals(Search *search) {
    const CrossingSpec *puzzle = search->table->layout.puzzle;
    Position start = position_at_start(puzzle), goal = {0};
    if (position_is_goal(puzzle, &start)) return add_start(search);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        goal.at[puzzle->roles[role].goal].of[role] = puzzle->roles[role].count;
    for (goal.boat = 0; goal.boat < LANDING_COUNT; goal.boat++) {
        bool can_arrive = group_size(puzzle, &goal.at[goal.boat]) > 0;
        if (can_arrive && position_is_goal(puzzle, &goal) && !add_origin(search, &goal))
            return false;
    }
    return true;
}

static bool run(Search *search, bool (*add_origins)(Search *)) {
    BudgetTracker *tracker = search->tracker;
    tracker->done.states = 0;
    search->node = NO_NODE;
    bool finished = budget_allows_states(tracker, min_nodes(search->table)) &&
                    add_origins(search) && drain_queue(search);
    queue_free(&search->queue, tracker);
    return finished;
}

bool search_from_start(StateTable *table, AtGoals at_goals, BudgetTracker *tracker) {
    return run(&(Search){table, tracker, FORWARD, .at_goals = at_goals}, add_start);
}

bool search_from_goals(StateTable *table, const StateTable *reached, BudgetTracker *tracker) {
    return run(&(Search){table, tracker, BACKWARD, .within = reached},
               reached ? add_reached_goals : add_all_goals);
}

uint32_t search_best_goal(const StateTable *table) {
    uint32_t best = NO_NODE;
    for (size_t i = 0; i < table->goals.count; i++) {
        uint32_t goal = table->goals.items[i];
        Distance distance = table->distances[goal];
        if (cost_is_over_limit(table->layout.puzzle, distance_cost(distance))) continue;
        if (best == NO_NODE || distance < table->distances[best]) best = goal;
    }
    return best;
}

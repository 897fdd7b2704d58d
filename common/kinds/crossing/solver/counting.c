#include "common/kinds/crossing/solver/counting.h"

#include "common/kinds/crossing/solver/bigint.h"
#include "common/kinds/crossing/solver/movegen.h"
#include "common/kinds/crossing/solver/queue.h"

/* Adds the number of states that a node stands for. */
static bool add_class_size(const StateTable *table, uint32_t node, BigintPool *pool, uint32_t sum) {
    static const uint32_t unconstrained[MAX_ROLES] = {0};
    Position position = table_position(table, node);
    uint32_t digits[MAX_ROLES], one = bigint_create(pool, 1);
    key_digits_of(&table->layout, &position, digits);
    Product size = symmetry_count(&table->symmetry, unconstrained, digits);
    if (one == 0 || !bigint_add_product(pool, sum, one, size.factors, size.count)) return false;
    bigint_destroy(pool, one);
    return budget_add_loads(pool->tracker, table->symmetry.role_count);
}

char *count_states(const StateTable *table, BudgetTracker *tracker) {
    bool has_classes = table->symmetry.family_count > 0;
    BigintPool pool = {.tracker = tracker};
    uint32_t sum = bigint_create(&pool, has_classes ? 0 : tracker->done.states);
    bool is_counted = sum > 0;
    for (uint32_t node = 0; has_classes && is_counted && node < table->node_count; node++)
        if (table->distances[node] != UNREACHED)
            is_counted = add_class_size(table, node, &pool, sum);
    char *text = is_counted ? bigint_to_decimal(&pool, sum) : NULL;
    bigint_pool_free(&pool);
    return text;
}

/* Walks back from the goals, so it visits only the states on cheapest paths, and keeps counts only
 * for its frontier. A node's count is of the paths to a goal from all the states of its class. The
 * start is alone in its class, so its count is the answer. */
typedef struct {
    const StateTable *table;
    BudgetTracker *tracker;
    MoveGen gen;
    NodeQueue queue; /* ordered by the cost to the goal */
    BigintPool pool;
    uint32_t *paths; /* for each node reached, a handle to its count */
    uint32_t total_cost;
    QueueEntry current;
} PathCounter;

static bool enqueue_node(PathCounter *counter, QueueEntry entry) {
    counter->paths[entry.node] = bigint_create(&counter->pool, 0);
    return counter->paths[entry.node] > 0 && queue_push(&counter->queue, entry, counter->tracker);
}

static bool enqueue_goals(PathCounter *counter) {
    const StateTable *table = counter->table;
    for (size_t i = 0; i < table->goals.count; i++) {
        uint32_t goal = table->goals.items[i];
        if (distance_cost(table->distances[goal]) != counter->total_cost) continue;
        if (!enqueue_node(counter, (QueueEntry){0, goal}) ||
            !add_class_size(table, goal, &counter->pool, counter->paths[goal]))
            return false;
    }
    return true;
}

static bool add_paths(PathCounter *counter, uint32_t node) {
    uint32_t sum = counter->paths[node], added = counter->paths[counter->current.node];
    if (!counter->gen.has_symmetry) return bigint_add(&counter->pool, sum, added);
    Product trips = movegen_count_like_trips(&counter->gen);
    return bigint_add_product(&counter->pool, sum, added, trips.factors, trips.count);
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
            !enqueue_node(counter, (QueueEntry){counter->current.cost + cost, node}))
            return false;
        if (!add_paths(counter, node)) return false;
    }
    return true;
}

static char *walk_back(PathCounter *counter) {
    movegen_init(&counter->gen, counter->table, BACKWARD, counter->tracker);
    while (queue_pop(&counter->queue, &counter->current, counter->tracker)) {
        uint32_t node = counter->current.node;
        if (counter->current.cost == counter->total_cost)
            return bigint_to_decimal(&counter->pool, counter->paths[node]);
        movegen_read_node(&counter->gen, node);
        if (!movegen_visit_counting(&counter->gen, add_to_predecessors, counter)) break;
        bigint_destroy(&counter->pool, counter->paths[node]);
    }
    return NULL;
}

char *count_optimal_solutions(const StateTable *table, uint32_t cost, BudgetTracker *tracker) {
    PathCounter counter = {
        .table = table,
        .tracker = tracker,
        .pool = {.tracker = tracker},
        .paths = budget_alloc(tracker, table->node_count, sizeof *counter.paths),
        .total_cost = cost,
    };
    char *text = counter.paths && enqueue_goals(&counter) ? walk_back(&counter) : NULL;
    queue_free(&counter.queue, tracker);
    bigint_pool_free(&counter.pool);
    budget_free(tracker, counter.paths, table->node_count, sizeof *counter.paths);
    return text;
}

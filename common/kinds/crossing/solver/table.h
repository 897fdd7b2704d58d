/* The states that a search has reached, each as a numbered node. A dense table uses the key as the
 * node's number; a hashed table numbers nodes in order of arrival. With a symmetry, a node stands
 * for a whole class of states, and has the key of the one whose blocks are sorted. A StateTable
 * owns its arrays until table_free. */
#pragma once

#include "common/kinds/crossing/solver/budget.h"
#include "common/kinds/crossing/solver/key.h"
#include "common/kinds/crossing/solver/symmetry_finder.h"

#define NO_NODE UINT32_MAX

/* The cost is in the high half and the count of crossings in the low half, so one comparison orders
 * by both. The count starts at 1, so that zeroed memory means UNREACHED. */
typedef uint64_t Distance;

enum { UNREACHED = 0, AT_ORIGIN = 1 };

static inline Distance distance_after_trip(Distance distance, uint32_t cost) {
    return distance + ((uint64_t)cost << 32) + 1;
}

/* Subtracting 1 wraps UNREACHED around to the largest distance. */
static inline bool distance_is_less(Distance distance, Distance known) {
    return distance - 1 < known - 1;
}

static inline uint32_t distance_cost(Distance distance) {
    return (uint32_t)(distance >> 32);
}

static inline uint32_t distance_crossings(Distance distance) {
    return (uint32_t)distance - AT_ORIGIN;
}

typedef struct {
    KeyLayout layout;
    Symmetry symmetry;
    bool is_dense;
    uint32_t node_count, capacity;
    Distance *distances; /* from the search's origin */
    uint32_t *previous;  /* the previous node on an optimal path from the origin */
    uint64_t *keys;      /* if hashed: the words of each node's key */
    /* With a symmetry: for each node, the key of that state of its class which is one trip from the
     * state of `previous`. */
    uint64_t *unsorted_keys;
    uint32_t *slots;         /* if hashed: a node plus 1, or 0; there are twice `capacity` */
    LIST_OF(uint32_t) goals; /* those that a search from the start has reached */
} StateTable;

/* Call table_free even after a failure. */
bool table_init(StateTable *table, const CrossingSpec *puzzle, SymmetryUse use,
                BudgetTracker *tracker);
void table_free(StateTable *table);
size_t table_size(const StateTable *table);

/* Turns a state's key, which has these digits, into the key of its class. */
void table_sort_key(const StateTable *table, const uint32_t *digits, uint64_t *key);
/* Returns the key of the position's class. */
Key table_key_of(const StateTable *table, const Position *position);

/* Finds or adds a node for each of `count` keys, stored end to end. A new node is UNREACHED. */
bool table_add(StateTable *table, const uint64_t *keys, uint32_t count, uint32_t *nodes,
               BudgetTracker *tracker);

/* These report NO_NODE for a state that has not been reached. */
void table_find(const StateTable *table, const uint64_t *keys, uint32_t count, uint32_t *nodes);
uint32_t table_find_position(const StateTable *table, const Position *position);

void table_read_key(const StateTable *table, uint32_t node, Key *key);
Position table_position(const StateTable *table, uint32_t node);

/* Both take a node other than an origin. The first is for a search from the start: it returns a
 * move to the node's class from `from`, which must be in the class of the node's `previous`. The
 * second is for a search from the goals: it returns a move from `from`, which must be in the node's
 * class, to the class of its `previous`. */
Move table_move_to(const StateTable *table, uint32_t node, const Position *from);
Move table_move_from(const StateTable *table, uint32_t node, const Position *from);

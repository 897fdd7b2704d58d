/* A priority queue of nodes, cheapest first, implemented as a radix heap. A pushed cost must not be
 * below the last cost popped. A NodeQueue starts as all zeroes, and owns its lists until
 * queue_free. */
#pragma once

#include "common/kinds/crossing/solver/budget.h"

typedef struct {
    uint32_t cost, node;
} QueueEntry;

typedef LIST_OF(QueueEntry) Bucket;

typedef struct {
    /* Indexed by the highest bit in which a cost differs from `floor`. Bucket 0 holds equal
     * costs. */
    Bucket buckets[33];
    uint32_t floor;
    size_t count;
} NodeQueue;

/* Both return false if the budget runs out. Do not pop from an empty queue. */
bool queue_push(NodeQueue *queue, QueueEntry entry, BudgetTracker *tracker);
bool queue_pop(NodeQueue *queue, QueueEntry *entry, BudgetTracker *tracker);

/* Returns the node that is a few pops ahead, for prefetching, or `otherwise` if there is none. */
static inline uint32_t queue_peek(const NodeQueue *queue, uint32_t otherwise) {
    enum { AHEAD = 8 };
    const Bucket *cheapest = &queue->buckets[0];
    return cheapest->count >= AHEAD ? cheapest->items[cheapest->count - AHEAD].node : otherwise;
}

void queue_free(NodeQueue *queue, BudgetTracker *tracker);

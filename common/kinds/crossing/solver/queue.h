/* Nodes waiting their turn, cheapest first: a radix heap. No cost may be pushed that is below the
 * last one popped. A Queue starts as all zeroes, and owns its lists until queue_free. */
#pragma once

#include "common/kinds/crossing/solver/budget.h"

typedef struct {
    uint32_t cost, node;
} QueueEntry;

typedef LIST_OF(QueueEntry) Bucket;

typedef struct {
    /* By the highest bit in which a cost differs from `floor`; the first is for no difference. */
    Bucket buckets[33];
    uint32_t floor;
    size_t count;
} NodeQueue;

/* Both give false if the meter refuses. The queue must not be empty for a pop. */
bool queue_push(NodeQueue *queue, QueueEntry entry, BudgetTracker *tracker);
bool queue_pop(NodeQueue *queue, QueueEntry *entry, BudgetTracker *tracker);

/* The node that is due a few pops from now, so that its memory can be fetched; or `otherwise`. */
static inline uint32_t queue_peek(const NodeQueue *queue, uint32_t otherwise) {
    enum { AHEAD = 8 };
    const Bucket *cheapest = &queue->buckets[0];
    return cheapest->count >= AHEAD ? cheapest->items[cheapest->count - AHEAD].node : otherwise;
}

void queue_free(NodeQueue *queue, BudgetTracker *tracker);

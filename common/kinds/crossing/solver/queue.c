#include "common/kinds/crossing/solver/queue.h"

enum { MAX_IDLE_CAPACITY = 1024 };

static bool put_in_bucket(NodeQueue *queue, QueueEntry entry, BudgetTracker *tracker) {
    uint32_t difference = entry.cost ^ queue->floor;
    Bucket *bucket = &queue->buckets[difference == 0 ? 0 : 32 - __builtin_clz(difference)];
    return BUDGET_PUSH(tracker, *bucket, entry);
}

static void release(Bucket *bucket, BudgetTracker *tracker) {
    budget_free(tracker, bucket->items, bucket->capacity, sizeof *bucket->items);
    *bucket = (Bucket){0};
}

bool queue_push(NodeQueue *queue, QueueEntry entry, BudgetTracker *tracker) {
    queue->count++;
    return put_in_bucket(queue, entry, tracker);
}

/* Raises the floor to the smallest cost in the first non-empty bucket, whose entries then all move
 * to lower buckets. */
static bool raise_floor(NodeQueue *queue, BudgetTracker *tracker) {
    Bucket *lowest = queue->buckets;
    while (lowest->count == 0) lowest++;
    queue->floor = UINT32_MAX;
    for (size_t i = 0; i < lowest->count; i++)
        if (lowest->items[i].cost < queue->floor) queue->floor = lowest->items[i].cost;
    for (size_t i = 0; i < lowest->count; i++)
        if (!put_in_bucket(queue, lowest->items[i], tracker)) return false;
    lowest->count = 0;
    if (lowest->capacity > MAX_IDLE_CAPACITY) release(lowest, tracker);
    return true;
}

bool queue_pop(NodeQueue *queue, QueueEntry *entry, BudgetTracker *tracker) {
    Bucket *cheapest = &queue->buckets[0];
    if (cheapest->count == 0 && !raise_floor(queue, tracker)) return false;
    *entry = cheapest->items[--cheapest->count];
    queue->count--;
    return true;
}

void queue_free(NodeQueue *queue, BudgetTracker *tracker) {
    for (size_t i = 0; i < COUNT_OF(queue->buckets); i++) release(&queue->buckets[i], tracker);
}

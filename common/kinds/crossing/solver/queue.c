#include "common/kinds/crossing/solver/queue.h"

enum { MOST_IDLE_CAPACITY = 1024 };

static bool put_in_bucket(Queue *queue, Waiting waiting, Meter *meter) {
    uint32_t difference = waiting.cost ^ queue->floor;
    Bucket *bucket = &queue->buckets[difference == 0 ? 0 : 32 - __builtin_clz(difference)];
    return METER_PUSH(meter, *bucket, waiting);
}

static void release(Bucket *bucket, Meter *meter) {
    meter_release(meter, bucket->items, bucket->capacity, sizeof *bucket->items);
    *bucket = (Bucket){0};
}

bool queue_push(Queue *queue, Waiting waiting, Meter *meter) {
    queue->count++;
    return put_in_bucket(queue, waiting, meter);
}

/* Raising the floor to a bucket's least cost sends all that it holds to lower buckets. */
static bool raise_floor(Queue *queue, Meter *meter) {
    Bucket *lowest = queue->buckets;
    while (lowest->count == 0) lowest++;
    queue->floor = UINT32_MAX;
    for (size_t i = 0; i < lowest->count; i++)
        if (lowest->items[i].cost < queue->floor) queue->floor = lowest->items[i].cost;
    for (size_t i = 0; i < lowest->count; i++)
        if (!put_in_bucket(queue, lowest->items[i], meter)) return false;
    lowest->count = 0;
    if (lowest->capacity > MOST_IDLE_CAPACITY) release(lowest, meter);
    return true;
}

bool queue_pop(Queue *queue, Waiting *waiting, Meter *meter) {
    Bucket *cheapest = &queue->buckets[0];
    if (cheapest->count == 0 && !raise_floor(queue, meter)) return false;
    *waiting = cheapest->items[--cheapest->count];
    queue->count--;
    return true;
}

void queue_free(Queue *queue, Meter *meter) {
    for (size_t i = 0; i < COUNT_OF(queue->buckets); i++) release(&queue->buckets[i], meter);
}

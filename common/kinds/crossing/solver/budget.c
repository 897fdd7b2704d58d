#include "common/kinds/crossing/solver/budget.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LOADS_BETWEEN_CHECKS = 1 << 16, FIRST_LIST_CAPACITY = 16, MEBIBYTE = 1 << 20 };

static void plan_next_check(Meter *meter) {
    uint64_t left = meter->effort.budget.loads - meter->done.loads;
    meter->next_check =
        meter->done.loads + (left < LOADS_BETWEEN_CHECKS ? left + 1 : LOADS_BETWEEN_CHECKS);
}

Meter meter_start(const Effort *effort, Refusal *why) {
    Meter meter = {.effort = *effort, .why = why};
    plan_next_check(&meter);
    return meter;
}

static bool refuse_beyond(Meter *meter, uint64_t limit, const char *unit) {
    return refuse(meter->why, REASON_TOO_HARD,
                  "This puzzle is too hard: it needs more than the limit of %" PRIu64 " %s.", limit,
                  unit);
}

bool meter_allows_states(Meter *meter, uint64_t states) {
    uint64_t limit = meter->effort.budget.states;
    return states <= limit || refuse_beyond(meter, limit, "states");
}

bool meter_check(Meter *meter) {
    const Effort *effort = &meter->effort;
    if (meter->done.loads > effort->budget.loads)
        return refuse_beyond(meter, effort->budget.loads, "loads examined");
    plan_next_check(meter);
    return !effort->carry_on || effort->carry_on(effort->context, &meter->done) ||
           refuse(meter->why, REASON_CANCELLED, "The search was cancelled.");
}

static bool has_room(Meter *meter, uint64_t count, size_t item_size) {
    uint64_t limit = meter->effort.budget.bytes;
    if (count > (limit - meter->done.bytes) / item_size)
        return limit > 0 && limit % MEBIBYTE == 0 ? refuse_beyond(meter, limit / MEBIBYTE, "MiB")
                                                  : refuse_beyond(meter, limit, "bytes");
    return count <= SIZE_MAX / item_size || refuse_for_memory(meter->why);
}

void *meter_take(Meter *meter, uint64_t count, size_t item_size) {
    if (!has_room(meter, count, item_size)) return NULL;
    void *items = calloc(count > 0 ? (size_t)count : 1, item_size);
    if (items)
        meter->done.bytes += count * item_size;
    else
        refuse_for_memory(meter->why);
    return items;
}

void meter_release(Meter *meter, void *items, uint64_t count, size_t item_size) {
    if (items) meter->done.bytes -= count * item_size;
    free(items);
}

bool meter_grow(Meter *meter, void *address_of_items, uint64_t count, uint64_t new_count,
                size_t item_size) {
    /* The old array and the new may both exist for a moment. */
    if (!has_room(meter, new_count, item_size)) return false;
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    items = realloc(items, (size_t)new_count * item_size);
    if (!items) return refuse_for_memory(meter->why);
    memcpy(address_of_items, &items, sizeof items);
    meter->done.bytes += (new_count - count) * item_size;
    return true;
}

bool meter_grow_list(Meter *meter, void *address_of_items, size_t *capacity, size_t item_size) {
    size_t wanted = *capacity > 0 ? 2 * *capacity : FIRST_LIST_CAPACITY;
    if (!meter_grow(meter, address_of_items, *capacity, wanted, item_size)) return false;
    *capacity = wanted;
    return true;
}

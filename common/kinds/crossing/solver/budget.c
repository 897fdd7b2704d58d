#include "common/kinds/crossing/solver/budget.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LOADS_BETWEEN_CHECKS = 1 << 16, FIRST_LIST_CAPACITY = 16, MEBIBYTE = 1 << 20 };

static void plan_next_check(BudgetTracker *tracker) {
    uint64_t left = tracker->budget.limit.loads - tracker->done.loads;
    tracker->next_check =
        tracker->done.loads + (left < LOADS_BETWEEN_CHECKS ? left + 1 : LOADS_BETWEEN_CHECKS);
}

BudgetTracker budget_start(const SearchBudget *budget, Error *err) {
    BudgetTracker tracker = {.budget = *budget, .err = err};
    plan_next_check(&tracker);
    return tracker;
}

static bool error_over_limit(BudgetTracker *tracker, uint64_t limit, const char *unit) {
    return error_set(tracker->err, REASON_TOO_HARD,
                     "This puzzle is too hard: it needs more than the limit of %" PRIu64 " %s.",
                     limit, unit);
}

bool budget_allows_states(BudgetTracker *tracker, uint64_t states) {
    uint64_t limit = tracker->budget.limit.states;
    return states <= limit || error_over_limit(tracker, limit, "states");
}

bool budget_check(BudgetTracker *tracker) {
    const SearchBudget *budget = &tracker->budget;
    if (tracker->done.loads > budget->limit.loads)
        return error_over_limit(tracker, budget->limit.loads, "loads examined");
    plan_next_check(tracker);
    return !budget->should_continue || budget->should_continue(budget->context, &tracker->done) ||
           error_set(tracker->err, REASON_CANCELLED, "The search was cancelled.");
}

static bool has_room(BudgetTracker *tracker, uint64_t count, size_t item_size) {
    uint64_t limit = tracker->budget.limit.bytes;
    if (count > (limit - tracker->done.bytes) / item_size)
        return limit > 0 && limit % MEBIBYTE == 0
                   ? error_over_limit(tracker, limit / MEBIBYTE, "MiB")
                   : error_over_limit(tracker, limit, "bytes");
    return count <= SIZE_MAX / item_size || error_out_of_memory(tracker->err);
}

void *budget_alloc(BudgetTracker *tracker, uint64_t count, size_t item_size) {
    if (!has_room(tracker, count, item_size)) return NULL;
    void *items = calloc(count > 0 ? (size_t)count : 1, item_size);
    if (items)
        tracker->done.bytes += count * item_size;
    else
        error_out_of_memory(tracker->err);
    return items;
}

void budget_free(BudgetTracker *tracker, void *items, uint64_t count, size_t item_size) {
    if (items) tracker->done.bytes -= count * item_size;
    free(items);
}

bool budget_grow(BudgetTracker *tracker, void *address_of_items, uint64_t count, uint64_t new_count,
                 size_t item_size) {
    /* The old and the new array may both exist for a moment, so the whole new size must fit. */
    if (!has_room(tracker, new_count, item_size)) return false;
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    items = realloc(items, (size_t)new_count * item_size);
    if (!items) return error_out_of_memory(tracker->err);
    memcpy(address_of_items, &items, sizeof items);
    tracker->done.bytes += (new_count - count) * item_size;
    return true;
}

bool budget_grow_list(BudgetTracker *tracker, void *address_of_items, size_t *capacity,
                      size_t item_size) {
    size_t wanted = *capacity > 0 ? 2 * *capacity : FIRST_LIST_CAPACITY;
    if (!budget_grow(tracker, address_of_items, *capacity, wanted, item_size)) return false;
    *capacity = wanted;
    return true;
}

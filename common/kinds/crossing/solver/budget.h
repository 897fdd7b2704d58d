/* Enforces a SearchBudget. A search allocates all its memory here, so the limit on bytes is exact.
 * Work is counted in loads: examining one possible boat load costs about 1. A BudgetTracker borrows
 * its Error, and any function that returns false or NULL has filled that in. */
#pragma once

#include "common/base/error.h"
#include "common/base/search_budget.h"

typedef struct {
    SearchBudget budget;
    SearchWork done;     /* `bytes` is the memory currently held */
    uint64_t next_check; /* the count of loads at which budget_check is next due */
    Error *err;
} BudgetTracker;

BudgetTracker budget_start(const SearchBudget *budget, Error *err);

bool budget_allows_states(BudgetTracker *tracker, uint64_t states);

/* Compares the loads with their limit, and asks the caller's callback whether to continue. */
bool budget_check(BudgetTracker *tracker);

static inline bool budget_add_loads(BudgetTracker *tracker, uint64_t loads) {
    tracker->done.loads += loads;
    return tracker->done.loads < tracker->next_check || budget_check(tracker);
}

/* Returns zeroed memory. Memory that outlives the tracker is released with free(). */
void *budget_alloc(BudgetTracker *tracker, uint64_t count, size_t item_size);
void budget_free(BudgetTracker *tracker, void *items, uint64_t count, size_t item_size);

/* Grows an array, which may be NULL, without zeroing. On failure the array is unchanged. */
bool budget_grow(BudgetTracker *tracker, void *address_of_items, uint64_t count, uint64_t new_count,
                 size_t item_size);

/* Like LIST_PUSH, but within the budget. */
#define BUDGET_PUSH(tracker, list, item)                                                           \
    ((list).count < (list).capacity ||                                                             \
             budget_grow_list(tracker, &(list).items, &(list).capacity, sizeof *(list).items)      \
         ? ((list).items[(list).count++] = (item), true)                                           \
         : false)

bool budget_grow_list(BudgetTracker *tracker, void *address_of_items, size_t *capacity,
                      size_t item_size);

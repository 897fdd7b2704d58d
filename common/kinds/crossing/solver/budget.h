/* Holds a search to its Effort. All of a search's memory comes through here, so the budget of
 * bytes is a real bound. A Meter borrows the effort and the refusal; a function that gives false
 * or NULL has filled the refusal in. */
#pragma once

#include "common/base/error.h"
#include "common/base/search_budget.h"

typedef struct {
    SearchBudget budget;
    SearchWork done;     /* `bytes` is what is held now */
    uint64_t next_check; /* in loads */
    Error *err;
} BudgetTracker;

BudgetTracker budget_start(const SearchBudget *budget, Error *err);

bool budget_allows_states(BudgetTracker *tracker, uint64_t states);

/* Compares the loads with the budget, and asks the caller whether to carry on. */
bool budget_check(BudgetTracker *tracker);

static inline bool budget_add_loads(BudgetTracker *tracker, uint64_t loads) {
    tracker->done.loads += loads;
    return tracker->done.loads < tracker->next_check || budget_check(tracker);
}

/* Zeroed memory. What outlives the meter is released with free. */
void *budget_alloc(BudgetTracker *tracker, uint64_t count, size_t item_size);
void budget_free(BudgetTracker *tracker, void *items, uint64_t count, size_t item_size);

/* Lengthens an array, which may be NULL, without zeroing. On failure it is left as it was. */
bool budget_grow(BudgetTracker *tracker, void *address_of_items, uint64_t count, uint64_t new_count,
                 size_t item_size);

/* LIST_PUSH, within the budget. */
#define BUDGET_PUSH(tracker, list, item)                                                           \
    ((list).count < (list).capacity ||                                                             \
             budget_grow_list(tracker, &(list).items, &(list).capacity, sizeof *(list).items)      \
         ? ((list).items[(list).count++] = (item), true)                                           \
         : false)

bool budget_grow_list(BudgetTracker *tracker, void *address_of_items, size_t *capacity,
                      size_t item_size);

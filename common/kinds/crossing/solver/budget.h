/* Holds a search to its Effort. All of a search's memory comes through here, so the budget of
 * bytes is a real bound. A Meter borrows the effort and the refusal; a function that gives false
 * or NULL has filled the refusal in. */
#pragma once

#include "common/base/error.h"
#include "common/base/search_budget.h"

typedef struct {
    Effort effort;
    Work done;           /* `bytes` is what is held now */
    uint64_t next_check; /* in loads */
    Refusal *why;
} Meter;

Meter meter_start(const Effort *effort, Refusal *why);

bool meter_allows_states(Meter *meter, uint64_t states);

/* Compares the loads with the budget, and asks the caller whether to carry on. */
bool meter_check(Meter *meter);

static inline bool meter_add_loads(Meter *meter, uint64_t loads) {
    meter->done.loads += loads;
    return meter->done.loads < meter->next_check || meter_check(meter);
}

/* Zeroed memory. What outlives the meter is released with free. */
void *meter_take(Meter *meter, uint64_t count, size_t item_size);
void meter_release(Meter *meter, void *items, uint64_t count, size_t item_size);

/* Lengthens an array, which may be NULL, without zeroing. On failure it is left as it was. */
bool meter_grow(Meter *meter, void *address_of_items, uint64_t count, uint64_t new_count,
                size_t item_size);

/* LIST_PUSH, within the budget. */
#define METER_PUSH(meter, list, item)                                                              \
    ((list).count < (list).capacity ||                                                             \
             meter_grow_list(meter, &(list).items, &(list).capacity, sizeof *(list).items)         \
         ? ((list).items[(list).count++] = (item), true)                                           \
         : false)

bool meter_grow_list(Meter *meter, void *address_of_items, size_t *capacity, size_t item_size);

/* A pool of whole numbers of any size, which can only be added. They all have one width, which
 * doubles when a sum needs it. A tally is named by a number above 0. The pool starts as all zeroes
 * but for its meter, and owns its memory until bigint_pool_free. */
#pragma once

#include "common/kinds/crossing/solver/budget.h"

typedef struct {
    BudgetTracker *tracker;
    uint64_t *limbs; /* 18 decimal digits each, the lowest first */
    uint32_t width;
    uint32_t count, capacity;
    uint32_t free_list; /* a dropped tally, whose first limb names the next one; or 0 */
} BigintPool;

/* `value` is below 10^18. Each of these gives 0, false or NULL if the meter refuses. */
uint32_t bigint_create(BigintPool *pool, uint64_t value);
bool bigint_add(BigintPool *pool, uint32_t sum, uint32_t added);
/* The caller frees the text. */
char *bigint_to_decimal(const BigintPool *pool, uint32_t handle);

void bigint_destroy(BigintPool *pool, uint32_t handle);
void bigint_pool_free(BigintPool *pool);

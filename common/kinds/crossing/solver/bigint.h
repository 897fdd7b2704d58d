/* A pool of unsigned integers of any size, which can be added and scaled. They all have the same
 * width, which doubles when a sum needs it. A number's handle is above 0. The pool starts as all
 * zeroes except for its tracker, and owns its memory until bigint_pool_free. */
#pragma once

#include "common/kinds/crossing/solver/budget.h"

typedef struct {
    BudgetTracker *tracker;
    uint64_t *limbs; /* 18 decimal digits each, least significant first */
    uint32_t width;
    uint32_t count, capacity;
    uint32_t free_list; /* a free handle, whose first limb holds the next; or 0 */
} BigintPool;

/* `value` must be below 10^18. These return 0, false or NULL if the budget runs out. */
uint32_t bigint_create(BigintPool *pool, uint64_t value);
bool bigint_add(BigintPool *pool, uint32_t sum, uint32_t added);
/* Adds `added` times all the factors, each of which is above 0. */
bool bigint_add_product(BigintPool *pool, uint32_t sum, uint32_t added, const uint64_t *factors,
                        uint32_t factor_count);
/* The caller frees the text. */
char *bigint_to_decimal(const BigintPool *pool, uint32_t handle);

void bigint_destroy(BigintPool *pool, uint32_t handle);
void bigint_pool_free(BigintPool *pool);

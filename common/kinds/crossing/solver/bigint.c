#include "common/kinds/crossing/solver/bigint.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LIMB_BASE UINT64_C(1000000000000000000)

enum { LIMB_DIGITS = 18, FIRST_CAPACITY = 16, LIMBS_PER_LOAD = 4 };

static uint64_t *limbs_of(const BigintPool *pool, uint32_t handle) {
    return &pool->limbs[(size_t)(handle - 1) * pool->width];
}

static bool resize(BigintPool *pool, uint32_t capacity, uint32_t width) {
    uint64_t *limbs = budget_alloc(pool->tracker, (uint64_t)capacity * width, sizeof *limbs);
    if (!limbs) return false;
    for (uint32_t i = 0; i < pool->count; i++)
        memcpy(&limbs[(size_t)i * width], limbs_of(pool, i + 1), pool->width * sizeof *limbs);
    bigint_pool_free(pool);
    pool->limbs = limbs;
    pool->capacity = capacity;
    pool->width = width;
    return true;
}

static bool reserve_number(BigintPool *pool) {
    if (pool->capacity == 0) return resize(pool, FIRST_CAPACITY, 1);
    return pool->count < pool->capacity || resize(pool, 2 * pool->capacity, pool->width);
}

uint32_t bigint_create(BigintPool *pool, uint64_t value) {
    uint32_t handle = pool->free_list;
    if (handle > 0)
        pool->free_list = (uint32_t)*limbs_of(pool, handle);
    else if (reserve_number(pool))
        handle = ++pool->count;
    else
        return 0;
    uint64_t *limbs = limbs_of(pool, handle);
    memset(limbs, 0, pool->width * sizeof *limbs);
    limbs[0] = value;
    return handle;
}

bool bigint_add(BigintPool *pool, uint32_t sum, uint32_t added) {
    uint32_t width = pool->width;
    uint64_t *to = limbs_of(pool, sum), carry = 0;
    const uint64_t *from = limbs_of(pool, added);
    for (uint32_t i = 0; i < width; i++) {
        uint64_t limb = to[i] + from[i] + carry;
        carry = limb >= LIMB_BASE;
        to[i] = limb - carry * LIMB_BASE;
    }
    if (carry > 0) {
        if (!resize(pool, pool->capacity, 2 * width)) return false;
        limbs_of(pool, sum)[width] = carry;
    }
    return budget_add_loads(pool->tracker, width / LIMBS_PER_LOAD);
}

/* Returns a new number. It doubles and adds, so that it needs no arithmetic wider than a limb. */
static uint32_t multiply(BigintPool *pool, uint32_t number, uint64_t factor) {
    uint32_t product = bigint_create(pool, 0);
    for (int bit = 63 - __builtin_clzll(factor); product > 0 && bit >= 0; bit--) {
        if (!bigint_add(pool, product, product)) return 0;
        if (factor >> bit & 1 && !bigint_add(pool, product, number)) return 0;
    }
    return product;
}

bool bigint_add_product(BigintPool *pool, uint32_t sum, uint32_t added, const uint64_t *factors,
                        uint32_t factor_count) {
    if (factor_count == 0) return bigint_add(pool, sum, added);
    uint32_t product = multiply(pool, added, factors[0]);
    if (product == 0 || !bigint_add_product(pool, sum, product, factors + 1, factor_count - 1))
        return false;
    bigint_destroy(pool, product);
    return true;
}

char *bigint_to_decimal(const BigintPool *pool, uint32_t handle) {
    const uint64_t *limbs = limbs_of(pool, handle);
    uint32_t top = pool->width - 1;
    while (top > 0 && limbs[top] == 0) top--;
    char *text = budget_alloc(pool->tracker, (uint64_t)(top + 1) * LIMB_DIGITS + 1, 1);
    if (!text) return NULL;
    char *end = text + snprintf(text, LIMB_DIGITS + 1, "%" PRIu64, limbs[top]);
    while (top-- > 0) end += snprintf(end, LIMB_DIGITS + 1, "%0*" PRIu64, LIMB_DIGITS, limbs[top]);
    return text;
}

void bigint_destroy(BigintPool *pool, uint32_t handle) {
    *limbs_of(pool, handle) = pool->free_list;
    pool->free_list = handle;
}

void bigint_pool_free(BigintPool *pool) {
    budget_free(pool->tracker, pool->limbs, (uint64_t)pool->capacity * pool->width,
                sizeof *pool->limbs);
}

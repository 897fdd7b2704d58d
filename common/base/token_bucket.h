/* A token bucket, for rate limiting. A TokenBucket is a plain value, and is full when all zeroes.
 * Its owner passes the same rate on every call, and the time in milliseconds from any one clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t per_second; /* at least 1 */
    uint32_t burst;      /* the capacity of the bucket */
} Rate;

typedef struct {
    uint64_t spent; /* in thousandths of a token, so that each millisecond refills a whole number */
    uint64_t at_ms;
} TokenBucket;

/* Returns the wait until `cost` can be taken, or 0. A cost above the burst needs a full bucket. */
uint64_t token_bucket_wait_ms(const TokenBucket *bucket, Rate rate, uint32_t cost, uint64_t now_ms);

/* Takes `cost` tokens, or takes none and returns false. */
bool token_bucket_take(TokenBucket *bucket, Rate rate, uint32_t cost, uint64_t now_ms);

/* Takes tokens for work that is already done, even if that leaves the bucket in debt. */
void token_bucket_charge(TokenBucket *bucket, Rate rate, uint32_t cost, uint64_t now_ms);

/* A full bucket is the same as a new one, so its owner may discard it. */
bool token_bucket_is_full(const TokenBucket *bucket, Rate rate, uint64_t now_ms);

/* A token bucket: how much of something may be done now. An Allowance is a plain value that starts
 * full as all zeroes. Its owner passes the same rate each time, and milliseconds from any clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t per_second; /* at least 1 */
    uint32_t burst;      /* what a full allowance holds */
} Rate;

typedef struct {
    uint64_t spent; /* in thousandths, so that each millisecond gives back a whole number */
    uint64_t at_ms;
} TokenBucket;

/* How long until `cost` can be taken; 0 for now. A cost above the burst needs a full allowance. */
uint64_t token_bucket_wait_ms(const TokenBucket *bucket, Rate rate, uint32_t cost, uint64_t now_ms);

/* Takes all of `cost`, or else nothing and gives false. */
bool token_bucket_take(TokenBucket *bucket, Rate rate, uint32_t cost, uint64_t now_ms);

/* For what has been done already: it may leave a debt. */
void token_bucket_charge(TokenBucket *bucket, Rate rate, uint32_t cost, uint64_t now_ms);

/* A full one is as good as new, and so may be forgotten. */
bool token_bucket_is_full(const TokenBucket *bucket, Rate rate, uint64_t now_ms);

#include "common/base/token_bucket.h"

static uint64_t thousandths(uint32_t amount) {
    return (uint64_t)amount * 1000;
}

static uint64_t spent_after_refill(const TokenBucket *bucket, Rate rate, uint64_t now_ms) {
    uint64_t elapsed_ms = now_ms > bucket->at_ms ? now_ms - bucket->at_ms : 0;
    if (elapsed_ms > bucket->spent / rate.per_second) return 0;
    return bucket->spent - elapsed_ms * rate.per_second;
}

uint64_t token_bucket_wait_ms(const TokenBucket *bucket, Rate rate, uint32_t cost,
                              uint64_t now_ms) {
    uint64_t spent = spent_after_refill(bucket, rate, now_ms);
    uint64_t max_spent = cost < rate.burst ? thousandths(rate.burst - cost) : 0;
    return spent <= max_spent ? 0 : (spent - max_spent - 1) / rate.per_second + 1;
}

bool token_bucket_take(TokenBucket *bucket, Rate rate, uint32_t cost, uint64_t now_ms) {
    if (token_bucket_wait_ms(bucket, rate, cost, now_ms) > 0) return false;
    token_bucket_charge(bucket, rate, cost, now_ms);
    return true;
}

void token_bucket_charge(TokenBucket *bucket, Rate rate, uint32_t cost, uint64_t now_ms) {
    bucket->spent = spent_after_refill(bucket, rate, now_ms) + thousandths(cost);
    if (now_ms > bucket->at_ms) bucket->at_ms = now_ms;
}

bool token_bucket_is_full(const TokenBucket *bucket, Rate rate, uint64_t now_ms) {
    return spent_after_refill(bucket, rate, now_ms) == 0;
}

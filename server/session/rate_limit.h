/* How fast one connection may make the server work. Points are known beforehand, so a message that
 * lacks them is refused. Output is known only afterwards, so while it is overdrawn the connection's
 * messages wait, and no client has to foresee it.
 * A Throttle is a plain value that starts as all zeroes. Times are those of rate_limit_time_ms. */
#pragma once

#include "common/base/error.h"
#include "common/base/token_bucket.h"
#include "common/codec/message.h"

typedef struct {
    TokenBucket points, rejections, output;
    bool is_flooding; /* nothing more of it is heard, and it is about to be sent away */
} RateLimit;

bool rate_limit_allows(const RateLimit *limit, const Message *message, uint64_t now_ms);

/* Pays for the message, or gives false and counts a refusal. */
bool rate_limit_take(RateLimit *limit, const Message *message, uint64_t now_ms);
bool rate_limit_error(Error *err);

void rate_limit_charge_output(RateLimit *limit, size_t bytes, uint64_t now_ms);
bool rate_limit_output_exceeded(const RateLimit *limit, uint64_t now_ms);

/* How long until it is as good as new. */
uint64_t rate_limit_refill_ms(const RateLimit *limit, uint64_t now_ms);

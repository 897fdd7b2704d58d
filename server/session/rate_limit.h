/* The rate limit on one connection's messages. A message's cost in points is known in advance, so a
 * message without enough points is rejected. The output that it causes is known only afterwards, so
 * while the output limit is exceeded, later messages wait in net/deferred.h instead.
 * A RateLimit is a plain value that starts as all zeroes. Times are on the rate clock, which is
 * real time unless the tick rate is raised (to_rate_clock_ms). */
#pragma once

#include "common/base/error.h"
#include "common/base/token_bucket.h"
#include "common/codec/message.h"

typedef struct {
    TokenBucket points, rejections, output;
    bool is_flooding; /* it had too many rejections, and is ignored until it is disconnected */
} RateLimit;

/* Whether there are enough points for the message. It takes none. */
bool rate_limit_allows(const RateLimit *limit, const Message *message, uint64_t rate_clock_ms);

/* Takes the message's points, or returns false and counts a rejection. */
bool rate_limit_take(RateLimit *limit, const Message *message, uint64_t rate_clock_ms);
bool rate_limit_error(Error *err);

void rate_limit_charge_output(RateLimit *limit, size_t bytes, uint64_t rate_clock_ms);
bool rate_limit_output_exceeded(const RateLimit *limit, uint64_t rate_clock_ms);

/* How long it takes until the points and the output limit are full again. */
uint64_t rate_limit_refill_ms(const RateLimit *limit, uint64_t rate_clock_ms);

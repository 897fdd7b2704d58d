#include "server/session/rate_limit.h"

#include "common/codec/message_cost.h"
#include "server/base/limits.h"

static const Rate point_rate = {.per_second = POINTS_PER_SECOND, .burst = POINTS_BURST};
static const Rate rejection_rate = {.per_second = REJECTIONS_PER_SECOND, .burst = REJECTIONS_BURST};
static const Rate output_rate = {.per_second = OUTPUT_PER_SECOND, .burst = OUTPUT_BURST};

bool rate_limit_allows(const RateLimit *limit, const Message *message, uint64_t rate_clock_ms) {
    return token_bucket_wait_ms(&limit->points, point_rate, message_cost(message), rate_clock_ms) ==
           0;
}

bool rate_limit_take(RateLimit *limit, const Message *message, uint64_t rate_clock_ms) {
    uint32_t cost = message_cost(message);
    if (token_bucket_take(&limit->points, point_rate, cost, rate_clock_ms)) return true;
    /* An upload has no answer in which to refuse it, so its points are taken anyway. That leaves
     * the bucket below zero, so the join or change of scene that follows the upload is refused. */
    bool is_upload = message->type == MSG_UPLOAD;
    if (is_upload) token_bucket_charge(&limit->points, point_rate, cost, rate_clock_ms);
    if (!token_bucket_take(&limit->rejections, rejection_rate, is_upload ? cost : 1, rate_clock_ms))
        limit->is_flooding = true;
    return false;
}

bool rate_limit_error(Error *err) {
    return error_set(err, REASON_RATE_LIMITED, "That was too much at once. Try again in a moment.");
}

void rate_limit_charge_output(RateLimit *limit, size_t bytes, uint64_t rate_clock_ms) {
    token_bucket_charge(&limit->output, output_rate,
                        bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX, rate_clock_ms);
}

bool rate_limit_output_exceeded(const RateLimit *limit, uint64_t rate_clock_ms) {
    return token_bucket_wait_ms(&limit->output, output_rate, 0, rate_clock_ms) > 0;
}

uint64_t rate_limit_refill_ms(const RateLimit *limit, uint64_t rate_clock_ms) {
    uint64_t points = token_bucket_wait_ms(&limit->points, point_rate, POINTS_BURST, rate_clock_ms),
             output =
                 token_bucket_wait_ms(&limit->output, output_rate, OUTPUT_BURST, rate_clock_ms);
    return points > output ? points : output;
}

#include "server/session/rate_limit.h"

#include "common/codec/message_cost.h"
#include "server/base/limits.h"

static const Rate point_rate = {.per_second = POINTS_PER_SECOND, .burst = MOST_POINTS};
static const Rate refusal_rate = {.per_second = REFUSALS_PER_SECOND, .burst = MOST_REFUSALS};
static const Rate output_rate = {.per_second = OUTPUT_PER_SECOND, .burst = MOST_OUTPUT};

bool throttle_affords(const Throttle *throttle, const Message *message, uint64_t now_ms) {
    return allowance_wait_ms(&throttle->points, point_rate, pace_cost(message), now_ms) == 0;
}

bool throttle_take(Throttle *throttle, const Message *message, uint64_t now_ms) {
    uint32_t cost = pace_cost(message);
    if (allowance_take(&throttle->points, point_rate, cost, now_ms)) return true;
    /* An upload has come already, and has no answer. Its debt refuses the message that uses it. */
    bool is_upload = message->type == MSG_UPLOAD;
    if (is_upload) allowance_charge(&throttle->points, point_rate, cost, now_ms);
    if (!allowance_take(&throttle->refusals, refusal_rate, is_upload ? cost : 1, now_ms))
        throttle->is_flooding = true;
    return false;
}

bool refuse_as_too_fast(Refusal *why) {
    return refuse(why, REASON_RATE_LIMITED, "That was too much at once. Try again in a moment.");
}

void throttle_note_output(Throttle *throttle, size_t bytes, uint64_t now_ms) {
    allowance_charge(&throttle->output, output_rate,
                     bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX, now_ms);
}

bool throttle_is_overdrawn(const Throttle *throttle, uint64_t now_ms) {
    return allowance_wait_ms(&throttle->output, output_rate, 0, now_ms) > 0;
}

uint64_t throttle_owed_ms(const Throttle *throttle, uint64_t now_ms) {
    uint64_t points = allowance_wait_ms(&throttle->points, point_rate, MOST_POINTS, now_ms),
             output = allowance_wait_ms(&throttle->output, output_rate, MOST_OUTPUT, now_ms);
    return points > output ? points : output;
}

/* Holds a client's messages back, in order, so that the server never has to refuse one as
 * `rate_limited`. A Pacer serves one login, starts as all zeroes and owns its queue. */
#pragma once

#include "common/base/token_bucket.h"
#include "common/net/secure_link.h"

typedef struct {
    Buffer queue; /* frames */
    Allowance points;
    bool has_just_uploaded;
    uint32_t uploading; /* the unanswered command that an upload went with, or 0 */
} Pacer;

/* Sends as much of the queue as may go now. The time is that of pace_time_ms. */
void pacer_send(Pacer *pacer, Link *link, uint64_t now_ms);

/* Makes it as new, and drops what it has not sent. */
void pacer_reset(Pacer *pacer);

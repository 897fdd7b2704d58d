/* Holds a client's messages back, in order, so that the server never has to refuse one as
 * `rate_limited`. A Pacer serves one login, starts as all zeroes and owns its queue. */
#pragma once

#include "common/base/token_bucket.h"
#include "common/net/secure_link.h"

typedef struct {
    Buffer frames; /* frames */
    TokenBucket points;
    bool has_just_uploaded;
    uint32_t upload_command; /* the unanswered command that an upload went with, or 0 */
} SendQueue;

/* Sends as much of the queue as may go now. The time is that of rate_limit_time_ms. */
void send_queue_flush(SendQueue *queue, SecureLink *link, uint64_t now_ms);

/* Makes it as new, and drops what it has not sent. */
void send_queue_reset(SendQueue *queue);

/* Queues a client's messages and sends them in order, slowly enough that the server never answers
 * `rate_limited`. A SendQueue serves one login, starts as all zeroes and owns its buffer. */
#pragma once

#include "common/base/token_bucket.h"
#include "common/net/secure_link.h"

typedef struct {
    Buffer frames;
    TokenBucket points;
    bool has_just_uploaded;  /* the last message sent was an upload */
    uint32_t upload_command; /* the number of the unanswered command that used an upload, or 0 */
} SendQueue;

/* Sends as many messages as the rate limit allows. See to_rate_clock_ms for the time. */
void send_queue_flush(SendQueue *queue, SecureLink *link, uint64_t rate_clock_ms);

/* Returns the queue to all zeroes, and discards the unsent messages. */
void send_queue_reset(SendQueue *queue);

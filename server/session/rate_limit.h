/* How fast one connection may make the server work. Points are known beforehand, so a message that
 * lacks them is refused. Output is known only afterwards, so while it is overdrawn the connection's
 * messages wait, and no client has to foresee it.
 * A Throttle is a plain value that starts as all zeroes. Times are those of pace_time_ms. */
#pragma once

#include "common/base/error.h"
#include "common/base/token_bucket.h"
#include "common/codec/message.h"

typedef struct {
    Allowance points, refusals, output;
    bool is_flooding; /* nothing more of it is heard, and it is about to be sent away */
} Throttle;

bool throttle_affords(const Throttle *throttle, const Message *message, uint64_t now_ms);

/* Pays for the message, or gives false and counts a refusal. */
bool throttle_take(Throttle *throttle, const Message *message, uint64_t now_ms);
bool refuse_as_too_fast(Refusal *why);

void throttle_note_output(Throttle *throttle, size_t bytes, uint64_t now_ms);
bool throttle_is_overdrawn(const Throttle *throttle, uint64_t now_ms);

/* How long until it is as good as new. */
uint64_t throttle_owed_ms(const Throttle *throttle, uint64_t now_ms);

/* What a client's messages cost, in the points of PROTOCOL.md's "Pace". The server limits by these
 * figures, and clients pace themselves by them. */
#pragma once

#include "common/codec/message.h"

uint32_t message_cost(const Message *message);

/* The clock for allowances, which runs faster on a server that ticks faster. */
uint64_t rate_limit_time_ms(uint64_t now_ms, uint32_t tick_rate);

/* How many times as fast that is, rounded up, for a limit that keeps to the real clock. */
uint32_t rate_limit_speedup(uint32_t tick_rate);

/* What each message costs, in the points of "Rate limits" in PROTOCOL.md. The server enforces these
 * costs (server/session/rate_limit.h), and clients keep within them (send_queue.h). */
#pragma once

#include "common/codec/message.h"

uint32_t message_cost(const Message *message);

/* Converts real time to the rate clock, on which rate limits refill. The two are equal, except that
 * a tick rate above TICKS_PER_SECOND speeds up the rate clock along with the games. */
uint64_t to_rate_clock_ms(uint64_t now_ms, uint32_t tick_rate);

/* That clock's speed-up, rounded up, for scaling a limit that uses the real clock. */
uint32_t rate_limit_speedup(uint32_t tick_rate);

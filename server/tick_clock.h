/* Computes when ticks are due. Each deadline is counted from a fixed start, so lateness does not
 * accumulate. A TickClock is a plain value. Times are in nanoseconds, and come from the caller. */
#pragma once

#include <stdint.h>

/* After a longer stall the missed ticks are dropped, so that games do not fast-forward. */
enum { MAX_TICKS_AT_ONCE = 5 };

typedef struct {
    uint64_t start;
    uint32_t rate;
    uint32_t next; /* the tick that is due next, counted from `start` */
} TickClock;

TickClock tick_clock_start(uint64_t now, uint32_t ticks_per_second);

uint64_t tick_clock_deadline(const TickClock *clock);

/* Returns how many ticks to run now, and moves past them. */
uint32_t tick_clock_take_due(TickClock *clock, uint64_t now);

/* Returns at least 1, because a timer that restarts itself with 0 keeps libuv from polling. */
uint64_t tick_clock_wait_ms(const TickClock *clock, uint64_t now);

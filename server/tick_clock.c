#include "server/tick_clock.h"

static const uint64_t SECOND = 1000000000, MILLISECOND = 1000000;

TickClock tick_clock_start(uint64_t now, uint32_t ticks_per_second) {
    return (TickClock){.start = now, .rate = ticks_per_second};
}

uint64_t tick_clock_deadline(const TickClock *clock) {
    return clock->start + clock->next * SECOND / clock->rate;
}

uint32_t tick_clock_take_due(TickClock *clock, uint64_t now) {
    uint32_t due = 0;
    for (; tick_clock_deadline(clock) <= now; due++) {
        if (due == MAX_TICKS_AT_ONCE) {
            *clock = (TickClock){.start = now, .rate = clock->rate, .next = 1};
            break;
        }
        if (++clock->next < clock->rate) continue;
        clock->start += SECOND;
        clock->next = 0;
    }
    return due;
}

uint64_t tick_clock_wait_ms(const TickClock *clock, uint64_t now) {
    uint64_t due = tick_clock_deadline(clock);
    return due > now ? (due - now + MILLISECOND - 1) / MILLISECOND : 1;
}

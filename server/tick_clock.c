#include "server/tick_clock.h"

static const uint64_t SECOND = 1000000000, MILLISECOND = 1000000;

Schedule schedule_begin(uint64_t now, uint32_t ticks_per_second) {
    return (Schedule){.start = now, .rate = ticks_per_second};
}

uint64_t schedule_deadline(const Schedule *schedule) {
    return schedule->start + schedule->next * SECOND / schedule->rate;
}

uint32_t schedule_take_due(Schedule *schedule, uint64_t now) {
    uint32_t due = 0;
    for (; schedule_deadline(schedule) <= now; due++) {
        if (due == MOST_TICKS_AT_ONCE) {
            *schedule = (Schedule){.start = now, .rate = schedule->rate, .next = 1};
            break;
        }
        if (++schedule->next < schedule->rate) continue;
        schedule->start += SECOND;
        schedule->next = 0;
    }
    return due;
}

uint64_t schedule_wait_ms(const Schedule *schedule, uint64_t now) {
    uint64_t due = schedule_deadline(schedule);
    return due > now ? (due - now + MILLISECOND - 1) / MILLISECOND : 1;
}

/* Shares a tick's CPU time between rooms. If there is not time for every room, the most expensive
 * rooms skip ticks so that the others keep their pace. A room that keeps being slow or skipped is
 * paused. A CpuBudget is a plain value that lasts for one tick. */
#pragma once

#include "server/room/state/room.h"

typedef struct {
    uint64_t share_ns;     /* A room that costs no more than this is never skipped. */
    uint64_t expensive_ns; /* the time spent so far on the other rooms */
} CpuBudget;

CpuBudget cpu_budget_begin(Room *const *rooms, size_t count);

/* Ticks the room, unless it must skip this tick. `stopwatch` returns nanoseconds. */
void cpu_budget_tick_room(CpuBudget *budget, Room *room, uint64_t (*stopwatch)(void));

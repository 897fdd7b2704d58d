/* Shares out the time of a tick among rooms. While they all fit, each is stepped. When they do not,
 * the dearest sit ticks out, so that the others keep their pace. A room that keeps taking too long,
 * or sitting out, is paused. A Timeshare is a plain value that lasts for one tick. */
#pragma once

#include "server/room/state/room.h"

typedef struct {
    uint64_t share_ns;     /* a room that costs no more is always stepped */
    uint64_t expensive_ns; /* on the others, so far */
} CpuBudget;

CpuBudget cpu_budget_begin(Room *const *rooms, size_t count);

/* Steps the room if it is its turn. `stopwatch` gives nanoseconds. */
void cpu_budget_tick_room(CpuBudget *budget, Room *room, uint64_t (*stopwatch)(void));

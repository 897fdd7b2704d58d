/* Advances rooms by one tick: their games, their races, and the replies that wait for them.
 *
 * The rooms share a CPU budget. If a tick has no time for every room, the most expensive rooms skip
 * it so that the others keep their pace. A room that keeps being slow or skipped is paused. */
#pragma once

#include "server/room/state/room.h"

/* A plain value that lasts for one tick. */
typedef struct {
    uint64_t share_ns;     /* A room that costs no more than this is never skipped. */
    uint64_t expensive_ns; /* the time spent so far on the other rooms */
} CpuBudget;

CpuBudget cpu_budget_begin(Room *const *rooms, size_t count);

/* Nothing advances while no member is present. The caller commits the room afterwards.
 * `stopwatch` returns nanoseconds. If it is NULL, the room is not timed and never skips. */
void room_tick(Room *room, CpuBudget *budget, uint64_t (*stopwatch)(void));

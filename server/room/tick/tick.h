/* Advances rooms by one tick: their games, their races, and the replies that wait for them.
 *
 * A room stays within what budget.h grants it. If that runs out between a race's games, the others
 * take the same tick later, and only then does the race's clock go on. A room is paused if it keeps
 * being slow or falling behind, or if one step exceeds MAX_STEP_WORK. */
#pragma once

#include "server/room/tick/budget.h"

/* Nothing advances while no member is present. The caller commits the room afterwards.
 * `stopwatch` returns nanoseconds. If it is NULL, the room is not timed. */
void room_tick(Room *room, CpuBudget *budget, uint64_t (*stopwatch)(void));

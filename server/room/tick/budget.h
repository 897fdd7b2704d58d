/* Shares each tick between the rooms, so that no room can hold up the others.
 *
 * Counted work (base/work.h) bounds a single tick. Each room is granted an equal share, plus what
 * it usually needs, plus what is left of a common pool. A step that does not fit its room's grant
 * is given up, and tried again in a later tick.
 *
 * Measured time bounds a lasting load. If the rooms need more time than a tick has, the most
 * expensive ones skip ticks. */
#pragma once

#include "server/room/state/room.h"

/* A plain value that lasts for one tick. */
typedef struct {
    uint64_t share_ns;     /* A room that costs no more than this is never skipped. */
    uint64_t ordinary_ns;  /* Nor is one that costs no more than this, unless it often overruns. */
    uint64_t expensive_ns; /* the time spent so far on the other rooms */

    uint32_t equal_work;
    uint64_t usual_work;     /* the sum for the rooms that are never skipped */
    uint32_t pool;           /* what is left of it */
    const Room *first_claim; /* The pool holds back a whole step for this room. May be NULL. */
} CpuBudget;

CpuBudget cpu_budget_begin(Room *const *rooms, size_t count);

/* Sets the room's work limit for its tick. Returns false if the room must skip the tick. */
bool cpu_budget_grant(CpuBudget *budget, Room *room);

/* Follows a tick that was granted. `was_active` is cpu_budget_is_active from before the tick. */
void cpu_budget_charge(CpuBudget *budget, Room *room, bool was_active, uint64_t taken_ns);

/* Sets the work that the room's commands may do until its next tick. */
void cpu_budget_allow_commands(const CpuBudget *budget, Room *room);

/* True if the room has games to advance, or work that is waiting for a tick. */
bool cpu_budget_is_active(const Room *room);

/* Commands that respawn players, or that touch all of a room's games, have a budget for each room.
 * The first function returns false if the member's next command must wait. */
bool cpu_budget_admits_command(const Member *member, MessageType type, uint64_t rate_clock_ms);
void cpu_budget_charge_command(Room *room, MessageType type, uint64_t work);

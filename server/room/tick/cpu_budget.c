#include "server/room/tick/cpu_budget.h"

#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/room/sync/input_buffer.h"
#include "server/room/sync/notify.h"
#include "server/room/tick/tick.h"

enum { NS_PER_MS = 1000 * 1000, MAX_OVERRUNS = 2 * TICKS_PER_SECOND, MAX_PASSES = 8 };

static const uint64_t budget_ns = (uint64_t)ALL_ROOMS_BUDGET_MS * NS_PER_MS;

static bool is_running(const Room *room) {
    return room->present > 0 && !room_is_stopped(room);
}

/* Each pass divides the time that the cheap rooms leave among the expensive rooms. That raises the
 * share, so some of those count as cheap in the next pass. */
CpuBudget cpu_budget_begin(Room *const *rooms, size_t count) {
    uint64_t share_ns = 0;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        uint64_t cheap_ns = 0, all_ns = 0, expensive = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t cost_ns = is_running(rooms[i]) ? rooms[i]->cost.average_ns : 0;
            all_ns += cost_ns;
            expensive += cost_ns > share_ns;
            cheap_ns += cost_ns > share_ns ? 0 : cost_ns;
        }
        if (all_ns <= budget_ns) return (CpuBudget){.share_ns = UINT64_MAX};
        share_ns = (budget_ns - cheap_ns) / expensive;
    }
    return (CpuBudget){.share_ns = share_ns};
}

static void count_overrun(Room *room) {
    if (++room->cost.overruns <= MAX_OVERRUNS || room->saved.paused) return;
    room->cost.overruns = 0;
    room->saved.paused = true;
    inputs_clear(room);
    log_rate_limited(LOG_WARNING, "room \"%s\": paused, as its scene keeps overrunning the tick",
                     room->saved.name.text);
    Error err;
    error_set(
        &err, REASON_OVERRUN,
        "The server paused this room, because its scene is too much work to keep up with. Try "
        "one with fewer bodies or solids close together.");
    notify_notice(room, &err, NULL);
    notify_games_changed(room);
}

/* A tick may be slow only because the system ran something else, so a single slow tick has a
 * limited effect. */
static void update_cost(RoomCost *cost, uint64_t taken_ns) {
    uint64_t plausible_ns = 4 * cost->average_ns + NS_PER_MS;
    if (cost->last_ns > plausible_ns) plausible_ns = cost->last_ns;
    cost->last_ns = taken_ns;
    cost->average_ns =
        (3 * cost->average_ns + (taken_ns < plausible_ns ? taken_ns : plausible_ns)) / 4;
}

void cpu_budget_tick_room(CpuBudget *budget, Room *room, uint64_t (*stopwatch)(void)) {
    RoomCost *cost = &room->cost;
    bool was_running = is_running(room);
    bool is_expensive = was_running && cost->average_ns > budget->share_ns;
    cost->debt_ns =
        is_expensive && cost->debt_ns > budget->share_ns ? cost->debt_ns - budget->share_ns : 0;
    if (is_expensive && (cost->debt_ns > 0 || budget->expensive_ns >= budget_ns)) {
        count_overrun(room);
        return;
    }
    uint64_t began = stopwatch();
    room_tick(room);
    uint64_t taken_ns = stopwatch() - began;
    cost->debt_ns = taken_ns;
    if (is_expensive) budget->expensive_ns += taken_ns;
    if (was_running) update_cost(cost, taken_ns);
    if (taken_ns > (uint64_t)ROOM_BUDGET_MS * NS_PER_MS)
        count_overrun(room);
    else if (cost->overruns > 0)
        cost->overruns--;
}

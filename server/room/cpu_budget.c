#include "server/room/cpu_budget.h"

#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/room/sync/inputs.h"
#include "server/room/sync/notify.h"

enum { NS_PER_MS = 1000 * 1000, OVERRUNS_ALLOWED = 2 * TICKS_PER_SECOND, MOST_PASSES = 8 };

static const uint64_t budget_ns = (uint64_t)MS_FOR_ALL_ROOMS * NS_PER_MS;

static bool is_running(const Room *room) {
    return room->present > 0 && !room_is_held(room);
}

/* Each pass gives what the cheap rooms leave to the dear ones, some of which then turn cheap. */
Timeshare timeshare_begin(Room *const *rooms, size_t count) {
    uint64_t share_ns = 0;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        uint64_t cheap_ns = 0, all_ns = 0, dear = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t cost_ns = is_running(rooms[i]) ? rooms[i]->expense.usual_ns : 0;
            all_ns += cost_ns;
            dear += cost_ns > share_ns;
            cheap_ns += cost_ns > share_ns ? 0 : cost_ns;
        }
        if (all_ns <= budget_ns) return (Timeshare){.share_ns = UINT64_MAX};
        share_ns = (budget_ns - cheap_ns) / dear;
    }
    return (Timeshare){.share_ns = share_ns};
}

static void note_overrun(Room *room) {
    if (++room->expense.overruns <= OVERRUNS_ALLOWED || room->paused) return;
    room->expense.overruns = 0;
    room->paused = true;
    steering_forget(room);
    log_rationed(LOG_WARNING, "room \"%s\": paused, as its scene keeps overrunning the tick",
                 room->name.text);
    Refusal why;
    refuse(&why, REASON_OVERRUN,
           "The server paused this room, because its scene is too much work to keep up with. Try "
           "one with fewer bodies or solids close together.");
    bulletin_notice(room, &why, NULL);
    bulletin_games_changed(room);
}

/* A step may be slow only because the system ran something else, so one alone counts for little. */
static void learn_cost(Expense *expense, uint64_t taken_ns) {
    uint64_t believable_ns = 4 * expense->usual_ns + NS_PER_MS;
    if (expense->last_ns > believable_ns) believable_ns = expense->last_ns;
    expense->last_ns = taken_ns;
    expense->usual_ns =
        (3 * expense->usual_ns + (taken_ns < believable_ns ? taken_ns : believable_ns)) / 4;
}

void timeshare_step(Timeshare *timeshare, Room *room, uint64_t (*stopwatch)(void)) {
    Expense *expense = &room->expense;
    bool was_running = is_running(room);
    bool is_dear = was_running && expense->usual_ns > timeshare->share_ns;
    expense->owed_ns = is_dear && expense->owed_ns > timeshare->share_ns
                           ? expense->owed_ns - timeshare->share_ns
                           : 0;
    if (is_dear && (expense->owed_ns > 0 || timeshare->spent_dear_ns >= budget_ns)) {
        note_overrun(room);
        return;
    }
    uint64_t began = stopwatch();
    room_step(room);
    uint64_t taken_ns = stopwatch() - began;
    expense->owed_ns = taken_ns;
    if (is_dear) timeshare->spent_dear_ns += taken_ns;
    if (was_running) learn_cost(expense, taken_ns);
    if (taken_ns > (uint64_t)MS_FOR_A_ROOM * NS_PER_MS)
        note_overrun(room);
    else if (expense->overruns > 0)
        expense->overruns--;
}

#include "server/room/tick/budget.h"

#include "server/base/limits.h"
#include "server/room/state/games.h"

enum { NS_PER_MS = 1000 * 1000, MAX_PASSES = 8 };

/* Together these bound the work of a tick. */
enum {
    EQUAL_WORK = 3 * 1000 * 1000,
    MAX_USUAL_WORK = 6 * 1000 * 1000,
    POOL_WORK = MAX_STEP_WORK + 2 * 1000 * 1000,
};

/* A room with more overruns than this is not an ordinary one. */
enum { FEW_OVERRUNS = 10 };

static const uint64_t budget_ns = (uint64_t)ALL_ROOMS_BUDGET_MS * NS_PER_MS;

static uint64_t min_u64(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

bool cpu_budget_is_active(const Room *room) {
    return room->present_count > 0 && (!room_is_stopped(room) || room->cost.is_short_of_work);
}

/* Each pass divides the time that the cheap rooms leave among the expensive rooms. That raises the
 * share, so some of those count as cheap in the next pass. */
static uint64_t fair_share_ns(Room *const *rooms, size_t count) {
    uint64_t share_ns = 0;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        uint64_t cheap_ns = 0, all_ns = 0, expensive = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t cost_ns = cpu_budget_is_active(rooms[i]) ? rooms[i]->cost.average_ns : 0;
            all_ns += cost_ns;
            expensive += cost_ns > share_ns;
            cheap_ns += cost_ns > share_ns ? 0 : cost_ns;
        }
        if (all_ns <= budget_ns) return UINT64_MAX;
        share_ns = (budget_ns - cheap_ns) / expensive;
    }
    return share_ns;
}

static bool is_ordinary(const Room *room, uint64_t ordinary_ns) {
    return room->cost.average_ns <= ordinary_ns && room->cost.overruns <= FEW_OVERRUNS;
}

/* Many heavy rooms would shrink the fair share below what a normal game needs. So the cheapest
 * rooms may also use half the budget between them, if none of them takes more than half of that. */
static uint64_t ordinary_cost_ns(Room *const *rooms, size_t count) {
    uint64_t fits_ns = 0;
    for (uint64_t step_ns = budget_ns / 8; step_ns >= 1000; step_ns /= 2) {
        uint64_t sum_ns = 0;
        for (size_t i = 0; i < count; i++)
            if (cpu_budget_is_active(rooms[i]) && is_ordinary(rooms[i], fits_ns + step_ns))
                sum_ns += rooms[i]->cost.average_ns;
        if (sum_ns <= budget_ns / 2) fits_ns += step_ns;
    }
    return fits_ns;
}

static bool is_expensive(const CpuBudget *budget, const Room *room) {
    return room->cost.average_ns > budget->share_ns && !is_ordinary(room, budget->ordinary_ns);
}

static uint64_t usual_work(const CpuBudget *budget, const Room *room) {
    return is_expensive(budget, room) ? 0 : (uint64_t)room->cost.average_work * 5 / 4;
}

CpuBudget cpu_budget_begin(Room *const *rooms, size_t count) {
    CpuBudget budget = {.share_ns = fair_share_ns(rooms, count), .pool = POOL_WORK};
    if (budget.share_ns != UINT64_MAX) budget.ordinary_ns = ordinary_cost_ns(rooms, count);
    uint32_t occupied = 0;
    for (size_t i = 0; i < count; i++) {
        const Room *room = rooms[i];
        occupied += room->present_count > 0;
        if (!cpu_budget_is_active(room) || is_expensive(&budget, room)) continue;
        budget.usual_work += usual_work(&budget, room);
        if (room->cost.is_short_of_work &&
            (!budget.first_claim || room->cost.overruns < budget.first_claim->cost.overruns))
            budget.first_claim = room;
    }
    budget.equal_work = EQUAL_WORK / (occupied > 0 ? occupied : 1);
    if (budget.first_claim) budget.pool -= MAX_STEP_WORK;
    return budget;
}

/* Returns the part of a room's grant that no other room can take. */
static uint32_t reserved_work(const CpuBudget *budget, const Room *room) {
    uint64_t usual = usual_work(budget, room);
    if (budget->usual_work > MAX_USUAL_WORK) usual = usual * MAX_USUAL_WORK / budget->usual_work;
    return budget->equal_work + (uint32_t)min_u64(usual, MAX_USUAL_WORK);
}

bool cpu_budget_grant(CpuBudget *budget, Room *room) {
    RoomCost *cost = &room->cost;
    bool may_skip = cpu_budget_is_active(room) && is_expensive(budget, room);
    cost->debt_ns =
        may_skip && cost->debt_ns > budget->share_ns ? cost->debt_ns - budget->share_ns : 0;
    if (may_skip && (cost->debt_ns > 0 || budget->expensive_ns >= budget_ns)) return false;
    if (room == budget->first_claim) budget->pool += MAX_STEP_WORK;
    cost->work_limit = reserved_work(budget, room) + (uint32_t)min_u64(budget->pool, MAX_STEP_WORK);
    cost->work_used = 0;
    return true;
}

/* One slow tick has a limited effect, since the system may just have run something else. */
static void update_average_time(RoomCost *cost, uint64_t taken_ns) {
    uint64_t plausible_ns = 4 * cost->average_ns + NS_PER_MS;
    if (cost->last_ns > plausible_ns) plausible_ns = cost->last_ns;
    cost->last_ns = taken_ns;
    cost->average_ns = (3 * cost->average_ns + min_u64(taken_ns, plausible_ns)) / 4;
}

void cpu_budget_charge(CpuBudget *budget, Room *room, bool was_active, uint64_t taken_ns) {
    RoomCost *cost = &room->cost;
    uint32_t reserved = reserved_work(budget, room);
    if (cost->work_used > reserved)
        budget->pool -= (uint32_t)min_u64(budget->pool, cost->work_used - reserved);
    cost->debt_ns = taken_ns;
    if (was_active && is_expensive(budget, room)) budget->expensive_ns += taken_ns;
    if (was_active) update_average_time(cost, taken_ns);
    /* A room that wants more than it is granted must not earn an ever larger grant. */
    uint64_t work = cost->is_short_of_work || cost->is_over_step_limit ? 0 : cost->work_used;
    cost->average_work =
        (uint32_t)((3 * (uint64_t)cost->average_work + min_u64(work, MAX_USUAL_WORK)) / 4);
}

/* ---- Commands ---- */

/* Its tokens are thousands of units of work. */
static const Rate command_rate = {.per_second = COMMAND_WORK_PER_SECOND / 1000, .burst = 2000};

void cpu_budget_allow_commands(const CpuBudget *budget, Room *room) {
    room->cost.work_limit = (uint32_t)min_u64(budget->equal_work, WORK_BETWEEN_TICKS);
    room->cost.work_used = 0;
}

static bool is_costly(MessageType type) {
    switch (type) {
    case MSG_STEP:
    case MSG_RESTART:
    case MSG_START:
    case MSG_FINISH:
    case MSG_PAUSE:
    case MSG_RESUME:
    case MSG_TUNE:
    case MSG_CHANGE_SCENE:
    case MSG_SPECTATE:
    case MSG_TEAM:
    case MSG_TEAMS:
        return true;
    default:
        return false;
    }
}

/* A `step` that was too much work for a command is run by the tick. */
static bool awaits_step(const Member *member) {
    const Room *room = member->room;
    for (size_t i = 0; room->saved.paused && i < room->outbox.replies.count; i++) {
        const PendingReply *reply = &room->outbox.replies.items[i];
        if (reply->session == member->session && reply->type == MSG_STEP && !reply->resolved_batch)
            return true;
    }
    return false;
}

bool cpu_budget_admits_command(const Member *member, MessageType type, uint64_t rate_clock_ms) {
    const RoomCost *cost = &member->room->cost;
    if (cost->is_short_of_work && awaits_step(member)) return false;
    if (type == MSG_STEP && cost->work_used > games_work_left(member->room)) return false;
    return !is_costly(type) ||
           token_bucket_wait_ms(&cost->command_tokens, command_rate, 0, rate_clock_ms) == 0;
}

void cpu_budget_charge_command(Room *room, MessageType type, uint64_t work) {
    if (!is_costly(type)) return;
    token_bucket_charge(&room->cost.command_tokens, command_rate,
                        (uint32_t)min_u64(work / 1000, UINT32_MAX), room->rate_clock_ms);
}

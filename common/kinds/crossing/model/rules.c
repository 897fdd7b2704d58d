#include "common/kinds/crossing/model/rules.h"

uint32_t group_count(const CrossingSpec *puzzle, const Group *group, RoleSet roles) {
    uint32_t count = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (role_in(roles, role)) count += group->of[role];
    return count;
}

uint32_t group_size(const CrossingSpec *puzzle, const Group *group) {
    return group_count(puzzle, group, EVERY_ROLE);
}

int64_t sum_total(const Sum *sum, const Group *group) {
    int64_t total = 0;
    for (RoleSet roles = sum->roles; roles; roles &= roles - 1) {
        int role = __builtin_ctzll(roles);
        total += (int64_t)sum->amounts[role] * group->of[role];
    }
    return total;
}

BoundKind sum_broken_bound(const Sum *sum, int64_t total) {
    if (sum->has_bound[BOUND_AT_MOST] && total > sum->bounds[BOUND_AT_MOST]) return BOUND_AT_MOST;
    if (sum->has_bound[BOUND_AT_LEAST] && total < sum->bounds[BOUND_AT_LEAST])
        return BOUND_AT_LEAST;
    return sum->has_bound[BOUND_NOT] && total == sum->bounds[BOUND_NOT] ? BOUND_NOT : BOUND_COUNT;
}

static bool is_broken_by(const CrossingSpec *puzzle, const Rule *rule, const Group *group) {
    if (group_count(puzzle, group, rule->guards) > 0) return false;
    if (rule->form == RULE_SUM)
        return group_count(puzzle, group, rule->sum.when) > 0 &&
               sum_broken_bound(&rule->sum, sum_total(&rule->sum, group)) != BOUND_COUNT;
    uint32_t victims = group_count(puzzle, group, rule->victims);
    uint32_t threats = group_count(puzzle, group, rule->threats);
    return victims > 0 && threats > (rule->form == RULE_OUTNUMBERED ? victims : 0);
}

const Rule *rules_broken_by(const CrossingSpec *puzzle, const Group *group, uint32_t place) {
    for (const Rule *rule = puzzle->rules; rule < puzzle->rules + puzzle->rule_count; rule++)
        if (place_in(rule->places, place) && is_broken_by(puzzle, rule, group)) return rule;
    return NULL;
}

static bool is_bridge(const CrossingSpec *puzzle) {
    return puzzle->setting == SETTING_BRIDGE;
}

static const char *vessel(const CrossingSpec *puzzle) {
    return is_bridge(puzzle) ? "bridge" : "boat";
}

bool boat_holds(const CrossingSpec *puzzle, const Group *load, Error *err) {
    if (group_size(puzzle, load) > puzzle->seats)
        return error_set(err, REASON_BOAT_FULL, "The %s has room for only %u.", vessel(puzzle),
                         puzzle->seats);
    uint32_t weight = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        weight += load->of[role] * puzzle->roles[role].weight;
    if (puzzle->max_weight > 0 && weight > puzzle->max_weight)
        return error_set(err, REASON_TOO_HEAVY,
                         "Together they weigh %u, and the %s can carry only %u.", weight,
                         vessel(puzzle), puzzle->max_weight);
    return true;
}

bool boat_is_crewed(const CrossingSpec *puzzle, const Group *load, Error *err) {
    uint32_t crew = group_size(puzzle, load);
    if (crew == 0)
        return error_set(err, REASON_BOAT_EMPTY,
                         is_bridge(puzzle) ? "The torch cannot cross by itself."
                                           : "The boat cannot cross with nobody in it.");
    if (crew < puzzle->min_crew)
        return error_set(err, REASON_TOO_FEW,
                         is_bridge(puzzle) ? "At least %u must go together."
                                           : "The boat needs a crew of %u.",
                         puzzle->min_crew);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (load->of[role] > 0 && puzzle->roles[role].rows) return true;
    return error_set(err, REASON_NO_ROWER,
                     is_bridge(puzzle) ? "Nobody on the bridge can carry the torch."
                                       : "Nobody in the boat can row.");
}

uint32_t trip_cost(const CrossingSpec *puzzle, const Group *load) {
    uint32_t slowest = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (load->of[role] > 0 && puzzle->roles[role].pace > slowest)
            slowest = puzzle->roles[role].pace;
    return slowest;
}

bool trip_exists(const CrossingSpec *puzzle, Landing from, Landing to) {
    if (from == to) return false;
    return from == LANDING_ISLAND || to == LANDING_ISLAND ? puzzle->island : puzzle->direct;
}

bool trip_is_judged_in_passing(const CrossingSpec *puzzle, Landing from, Landing to) {
    return puzzle->judge_passing && from != LANDING_ISLAND && to != LANDING_ISLAND;
}

bool cost_is_over_limit(const CrossingSpec *puzzle, uint64_t cost) {
    return puzzle->max_cost > 0 && cost > puzzle->max_cost;
}

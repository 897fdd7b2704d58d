#include "common/kinds/crossing/solver/rule_check.h"

static void add_rule_if(bool belongs, RuleSet *set, uint32_t rule) {
    set->words[rule / 64] |= (uint64_t)belongs << rule % 64;
}

void rule_check_init(RuleChecker *checker, const CrossingSpec *puzzle) {
    *checker = (RuleChecker){.puzzle = puzzle};
    for (uint32_t i = 0; i < puzzle->rule_count; i++) {
        const Rule *rule = &puzzle->rules[i];
        add_rule_if(rule->form != RULE_THREAT, &checker->counted, i);
        for (uint32_t place = 0; place < PLACE_COUNT; place++)
            add_rule_if(place_in(rule->places, place), &checker->in_place[place], i);
        RoleSet victims = rule->form == RULE_SUM ? rule->sum.when : rule->victims;
        RoleSet threats = rule->form == RULE_SUM ? EVERY_ROLE : rule->threats;
        for (uint32_t role = 0; role < puzzle->role_count; role++) {
            add_rule_if(role_in(victims, role), &checker->of_role[role].victim, i);
            add_rule_if(role_in(threats, role), &checker->of_role[role].threat, i);
            add_rule_if(role_in(rule->guards, role), &checker->of_role[role].guard, i);
        }
    }
    if (puzzle->judge == JUDGE_BOTH) return;
    Position start = position_at_start(puzzle);
    for (Landing landing = 0; landing < LANDING_COUNT; landing++)
        if (rules_broken_by(puzzle, &start.at[landing], landing))
            checker->unsafe_at_start |= 1U << landing;
}

static void begin_meeting(const RuleChecker *checker, const Position *position, Landing landing,
                          bool is_judged, Meeting *meeting) {
    const Group *group = &position->at[landing];
    RuleMasks masks = {0};
    for (uint32_t role = 0, end = is_judged ? checker->puzzle->role_count : 0; role < end; role++)
        if (group->of[role] > 0) rule_masks_add(&masks, &checker->of_role[role]);
    *meeting = (Meeting){.group = group, .masks = masks};
    if (is_judged) meeting->rules = checker->in_place[landing];
}

void rule_check_begin_trip(const RuleChecker *checker, const Position *position, Landing to,
                           TripCheck *trip) {
    const CrossingSpec *puzzle = checker->puzzle;
    trip->here = &position->at[position->boat];
    trip->staying_rules = checker->in_place[position->boat];
    trip->is_judged_in_passing = trip_is_judged_in_passing(puzzle, position->boat, to);
    begin_meeting(checker, position, to, puzzle->judge == JUDGE_BOTH, &trip->arrival);
    begin_meeting(checker, position, LANDING_ISLAND, trip->is_judged_in_passing, &trip->passing);
}

/* Those on a landing, with the load added if `sign` is 1, or taken away if it is -1. */
typedef struct {
    const Group *landing, *load;
    int32_t sign;
} Crowd;

static inline int64_t count_in(Crowd crowd, int role) {
    return (int32_t)crowd.landing->of[role] + crowd.sign * (int32_t)crowd.load->of[role];
}

static inline bool is_broken_by_count(const Rule *rule, Crowd crowd, uint32_t *counted) {
    int64_t total = 0;
    if (rule->form == RULE_SUM) {
        for (RoleSet roles = rule->sum.roles; roles; roles &= roles - 1, ++*counted) {
            int role = __builtin_ctzll(roles);
            total += rule->sum.amounts[role] * count_in(crowd, role);
        }
        return sum_broken_bound(&rule->sum, total) != BOUND_COUNT;
    }
    for (RoleSet roles = rule->threats; roles; roles &= roles - 1, ++*counted)
        total += count_in(crowd, __builtin_ctzll(roles));
    for (RoleSet roles = rule->victims; roles; roles &= roles - 1, ++*counted)
        total -= count_in(crowd, __builtin_ctzll(roles));
    return total > 0;
}

static inline bool counts_are_safe(const Rule *rules, uint64_t doubts, Crowd crowd,
                                   uint32_t *counted) {
    uint32_t roles = 0;
    while (doubts && !is_broken_by_count(&rules[__builtin_ctzll(doubts)], crowd, &roles))
        doubts &= doubts - 1;
    if (roles > *counted) *counted = roles;
    return doubts == 0;
}

bool rule_check_counts(const RuleChecker *checker, const TripCheck *trip,
                       const PartialLoad *partial, size_t word, uint64_t doubts,
                       uint32_t *counted) {
    static const Group nobody = {0};
    const Rule *rules = &checker->puzzle->rules[64 * word];
    const RuleMasks *aboard = &partial->aboard;
    const Group *load = &trip->aboard;
    /* If every landing was safe, only a rule with one of its roles aboard can be broken now. */
    if (checker->puzzle->judge == JUDGE_BOTH)
        doubts &= aboard->victim.words[word] | aboard->threat.words[word];
    uint64_t staying = rules_at_risk(&partial->staying, partial->undecided, word) &
                       trip->staying_rules.words[word];
    uint64_t sailing = rules_at_risk(aboard, aboard, word) & checker->in_place[ABOARD].words[word];
    return counts_are_safe(rules, doubts & staying, (Crowd){trip->here, load, -1}, counted) &&
           counts_are_safe(rules, doubts & rules_at_meeting(&trip->arrival, aboard, word),
                           (Crowd){trip->arrival.group, load, 1}, counted) &&
           counts_are_safe(rules, doubts & sailing, (Crowd){&nobody, load, 1}, counted) &&
           counts_are_safe(rules, doubts & rules_at_meeting(&trip->passing, aboard, word),
                           (Crowd){trip->passing.group, load, 1}, counted);
}

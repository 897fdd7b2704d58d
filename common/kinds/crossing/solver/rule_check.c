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
    Position start = position_at_start(puzzle);
    for (Landing landing = 0; landing < LANDING_COUNT; landing++)
        if (rules_broken_by(puzzle, &start.at[landing], landing))
            checker->unsafe_at_start |= 1U << landing;
}

static RuleMasks masks_of(const RuleChecker *checker, const Group *group) {
    RuleMasks masks = {0};
    for (uint32_t role = 0; role < checker->puzzle->role_count; role++)
        if (group->of[role] > 0) rule_masks_add(&masks, &checker->of_role[role]);
    return masks;
}

void rule_check_begin_trip(const RuleChecker *checker, const Position *position, Landing to,
                           TripCheck *trip) {
    const CrossingSpec *puzzle = checker->puzzle;
    trip->here = &position->at[position->boat];
    trip->there = &position->at[to];
    trip->island = &position->at[LANDING_ISLAND];
    trip->is_judged_in_passing = trip_is_judged_in_passing(puzzle, position->boat, to);
    trip->rules[STAYING] = checker->in_place[position->boat];
    trip->rules[SAILING] = checker->in_place[ABOARD];
    trip->rules[ARRIVING] = puzzle->judge == JUDGE_BOTH ? checker->in_place[to] : (RuleSet){0};
    trip->rules[PASSING] = checker->in_place[LANDING_ISLAND];
    trip->waiting = masks_of(checker, trip->there);
    if (trip->is_judged_in_passing) trip->passed = masks_of(checker, trip->island);
}

/* Returns one word of the rules that have a victim, a threat and no guard in `a` and `b`
 * together. */
static inline uint64_t at_risk(const RuleMasks *a, const RuleMasks *b, size_t word) {
    return (a->victim.words[word] | b->victim.words[word]) &
           (a->threat.words[word] | b->threat.words[word]) &
           ~(a->guard.words[word] | b->guard.words[word]);
}

/* One word of the rules that are at risk in each group, and in any. */
typedef struct {
    uint64_t in[JUDGED_GROUPS], anywhere;
} Risks;

static inline Risks risks_of(const TripCheck *trip, const PartialLoad *partial,
                             const RuleMasks *also_staying, size_t word) {
    const RuleMasks *aboard = &partial->aboard;
    Risks risks = {
        .in[STAYING] =
            at_risk(&partial->staying, also_staying, word) & trip->rules[STAYING].words[word],
        .in[SAILING] = at_risk(aboard, aboard, word) & trip->rules[SAILING].words[word],
        .in[ARRIVING] = at_risk(aboard, &trip->waiting, word) & trip->rules[ARRIVING].words[word],
    };
    if (trip->is_judged_in_passing)
        risks.in[PASSING] = at_risk(aboard, &trip->passed, word) & trip->rules[PASSING].words[word];
    risks.anywhere = risks.in[STAYING] | risks.in[SAILING] | risks.in[ARRIVING] | risks.in[PASSING];
    return risks;
}

static size_t words_in_use(const RuleChecker *checker) {
    return (checker->puzzle->rule_count + 63) / 64;
}

bool rule_check_must_fail(const RuleChecker *checker, const TripCheck *trip,
                          const PartialLoad *partial) {
    for (size_t i = 0; i < words_in_use(checker); i++) {
        uint64_t risks = risks_of(trip, partial, &partial->staying, i).anywhere;
        if (risks & ~checker->counted.words[i] & ~partial->undecided.guard.words[i]) return true;
    }
    return false;
}

typedef struct {
    int64_t in[JUDGED_GROUPS];
} Totals;

static inline void add_figures(const TripCheck *trip, int role, int64_t amount, Totals *totals) {
    uint32_t aboard = trip->aboard.of[role];
    totals->in[STAYING] += amount * (trip->here->of[role] - aboard);
    totals->in[SAILING] += amount * aboard;
    totals->in[ARRIVING] += amount * (trip->there->of[role] + aboard);
    totals->in[PASSING] += amount * (trip->island->of[role] + aboard);
}

static bool is_outnumbered(const Rule *rule, const TripCheck *trip, const Risks *risks,
                           uint64_t bit, uint32_t *counted) {
    Totals excess = {0};
    for (RoleSet roles = rule->threats; roles; roles &= roles - 1, ++*counted)
        add_figures(trip, __builtin_ctzll(roles), 1, &excess);
    for (RoleSet roles = rule->victims; roles; roles &= roles - 1, ++*counted)
        add_figures(trip, __builtin_ctzll(roles), -1, &excess);
    for (JudgedGroup group = 0; group < JUDGED_GROUPS; group++)
        if (risks->in[group] & bit && excess.in[group] > 0) return true;
    return false;
}

static bool is_out_of_bounds(const Sum *sum, const TripCheck *trip, const Risks *risks,
                             uint64_t bit, uint32_t *counted) {
    Totals totals = {0};
    for (RoleSet roles = sum->roles; roles; roles &= roles - 1, ++*counted)
        add_figures(trip, __builtin_ctzll(roles), sum->amounts[__builtin_ctzll(roles)], &totals);
    for (JudgedGroup group = 0; group < JUDGED_GROUPS; group++, ++*counted)
        if (risks->in[group] & bit && sum_broken_bound(sum, totals.in[group]) != BOUND_COUNT)
            return true;
    return false;
}

bool rule_check_allows(const RuleChecker *checker, const TripCheck *trip,
                       const PartialLoad *partial, uint32_t *counted) {
    for (size_t i = 0; i < words_in_use(checker); i++) {
        Risks risks = risks_of(trip, partial, &partial->undecided, i);
        uint64_t doubts = risks.anywhere;
        if (doubts & ~checker->counted.words[i]) return false;
        /* If every landing was safe, only a rule with one of its roles aboard can be broken now. */
        if (checker->puzzle->judge == JUDGE_BOTH)
            doubts &= partial->aboard.victim.words[i] | partial->aboard.threat.words[i];
        for (; doubts; doubts &= doubts - 1) {
            size_t index = (size_t)__builtin_ctzll(doubts);
            const Rule *rule = &checker->puzzle->rules[64 * i + index];
            uint64_t bit = (uint64_t)1 << index;
            if (rule->form == RULE_SUM ? is_out_of_bounds(&rule->sum, trip, &risks, bit, counted)
                                       : is_outnumbered(rule, trip, &risks, bit, counted))
                return false;
        }
    }
    return true;
}

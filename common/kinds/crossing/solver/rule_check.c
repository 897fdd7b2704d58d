#include "common/kinds/crossing/solver/rule_check.h"

static void add_rule_if(bool belongs, RuleSet *set, uint32_t rule) {
    set->words[rule / 64] |= (uint64_t)belongs << rule % 64;
}

void rule_check_init(RuleChecker *checker, const CrossingSpec *puzzle) {
    *checker = (RuleChecker){.puzzle = puzzle};
    for (uint32_t i = 0; i < puzzle->rule_count; i++) {
        const Rule *rule = &puzzle->rules[i];
        add_rule_if(rule->form == RULE_OUTNUMBERED, &checker->by_numbers, i);
        add_rule_if(place_in(rule->places, ABOARD), &checker->in_boat, i);
        for (uint32_t role = 0; role < puzzle->role_count; role++) {
            add_rule_if(role_in(rule->victims, role), &checker->of_role[role].victim, i);
            add_rule_if(role_in(rule->threats, role), &checker->of_role[role].threat, i);
            add_rule_if(role_in(rule->guards, role), &checker->of_role[role].guard, i);
        }
    }
}

RuleMasks rule_check_masks_of(const RuleChecker *checker, const Group *group) {
    RuleMasks masks = {0};
    for (uint32_t role = 0; role < checker->puzzle->role_count; role++)
        if (group->of[role] > 0) rule_masks_add(&masks, &checker->of_role[role]);
    return masks;
}

/* Returns one word of the rules that have a victim, a threat and no guard in `a` and `b`
 * together. */
static inline uint64_t at_risk(const RuleMasks *a, const RuleMasks *b, size_t word) {
    return (a->victim.words[word] | b->victim.words[word]) &
           (a->threat.words[word] | b->threat.words[word]) &
           ~(a->guard.words[word] | b->guard.words[word]);
}

/* Returns the rules at risk in the boat, or at the landing where it docks. */
static inline uint64_t at_risk_from_load(const RuleChecker *checker, const PartialLoad *partial,
                                         size_t word) {
    return (at_risk(&partial->aboard, &partial->aboard, word) & checker->in_boat.words[word]) |
           at_risk(&partial->aboard, &partial->waiting, word);
}

static size_t words_in_use(const RuleChecker *checker) {
    return (checker->puzzle->rule_count + 63) / 64;
}

bool rule_check_must_fail(const RuleChecker *checker, const PartialLoad *partial) {
    for (size_t i = 0; i < words_in_use(checker); i++) {
        uint64_t risks = at_risk(&partial->staying, &partial->staying, i) |
                         at_risk_from_load(checker, partial, i);
        if (risks & ~checker->by_numbers.words[i] & ~partial->undecided.guard.words[i]) return true;
    }
    return false;
}

typedef struct {
    uint32_t left, aboard, arrived;
} Counts;

static Counts count_figures(const HeadCounts *head_counts, RoleSet roles, uint32_t *counted) {
    Counts counts = {0};
    for (; roles; roles &= roles - 1, ++*counted) {
        int role = __builtin_ctzll(roles);
        counts.left += head_counts->here->of[role] - head_counts->aboard.of[role];
        counts.aboard += head_counts->aboard.of[role];
        counts.arrived += head_counts->there->of[role] + head_counts->aboard.of[role];
    }
    return counts;
}

static bool is_outnumbered(const Rule *rule, const HeadCounts *head_counts, uint32_t *counted) {
    Counts victims = count_figures(head_counts, rule->victims, counted);
    Counts threats = count_figures(head_counts, rule->threats, counted);
    return (victims.left > 0 && threats.left > victims.left) ||
           (victims.arrived > 0 && threats.arrived > victims.arrived) ||
           (place_in(rule->places, ABOARD) && victims.aboard > 0 &&
            threats.aboard > victims.aboard);
}

bool rule_check_allows(const RuleChecker *checker, const PartialLoad *partial,
                       const HeadCounts *head_counts, uint32_t *counted) {
    for (size_t i = 0; i < words_in_use(checker); i++) {
        uint64_t risks = at_risk(&partial->staying, &partial->undecided, i) |
                         at_risk_from_load(checker, partial, i);
        if (risks & ~checker->by_numbers.words[i]) return false;
        /* A rule's counts change only if one of its roles is aboard. */
        risks &= partial->aboard.victim.words[i] | partial->aboard.threat.words[i];
        for (; risks; risks &= risks - 1) {
            const Rule *rule = &checker->puzzle->rules[64 * i + (size_t)__builtin_ctzll(risks)];
            if (is_outnumbered(rule, head_counts, counted)) return false;
        }
    }
    return true;
}

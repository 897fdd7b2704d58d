#include "common/kinds/crossing/solver/rule_check.h"

static void add_rule_if(bool belongs, RuleSet *set, uint32_t rule) {
    set->words[rule / 64] |= (uint64_t)belongs << rule % 64;
}

void judge_make(Judge *judge, const Puzzle *puzzle) {
    *judge = (Judge){.puzzle = puzzle};
    for (uint32_t i = 0; i < puzzle->rule_count; i++) {
        const Rule *rule = &puzzle->rules[i];
        add_rule_if(rule->by_numbers, &judge->by_numbers, i);
        add_rule_if(rule->in_boat, &judge->in_boat, i);
        for (uint32_t role = 0; role < puzzle->role_count; role++) {
            add_rule_if(role_in(rule->victims, role), &judge->of_role[role].victim, i);
            add_rule_if(role_in(rule->threats, role), &judge->of_role[role].threat, i);
            add_rule_if(role_in(rule->guards, role), &judge->of_role[role].guard, i);
        }
    }
}

Parts judge_parts_of(const Judge *judge, const Group *group) {
    Parts parts = {0};
    for (uint32_t role = 0; role < judge->puzzle->role_count; role++)
        if (group->of[role] > 0) parts_add(&parts, &judge->of_role[role]);
    return parts;
}

/* One word of the rules that have a victim, a threat and no guard in two groups together. */
static inline uint64_t at_risk(const Parts *a, const Parts *b, size_t word) {
    return (a->victim.words[word] | b->victim.words[word]) &
           (a->threat.words[word] | b->threat.words[word]) &
           ~(a->guard.words[word] | b->guard.words[word]);
}

/* In the boat, or where it docks. */
static inline uint64_t at_risk_from_load(const Judge *judge, const Split *split, size_t word) {
    return (at_risk(&split->aboard, &split->aboard, word) & judge->in_boat.words[word]) |
           at_risk(&split->aboard, &split->waiting, word);
}

static size_t words_in_use(const Judge *judge) {
    return (judge->puzzle->rule_count + 63) / 64;
}

bool judge_is_hopeless(const Judge *judge, const Split *split) {
    for (size_t i = 0; i < words_in_use(judge); i++) {
        uint64_t risks =
            at_risk(&split->staying, &split->staying, i) | at_risk_from_load(judge, split, i);
        if (risks & ~judge->by_numbers.words[i] & ~split->undecided.guard.words[i]) return true;
    }
    return false;
}

typedef struct {
    uint32_t left, aboard, arrived;
} Counts;

static Counts count_heads(const Heads *heads, RoleSet roles, uint32_t *counted) {
    Counts counts = {0};
    for (; roles; roles &= roles - 1, ++*counted) {
        int role = __builtin_ctzll(roles);
        counts.left += heads->here->of[role] - heads->aboard.of[role];
        counts.aboard += heads->aboard.of[role];
        counts.arrived += heads->there->of[role] + heads->aboard.of[role];
    }
    return counts;
}

static bool is_outnumbered(const Rule *rule, const Heads *heads, uint32_t *counted) {
    Counts victims = count_heads(heads, rule->victims, counted);
    Counts threats = count_heads(heads, rule->threats, counted);
    return (victims.left > 0 && threats.left > victims.left) ||
           (victims.arrived > 0 && threats.arrived > victims.arrived) ||
           (rule->in_boat && victims.aboard > 0 && threats.aboard > victims.aboard);
}

bool judge_allows(const Judge *judge, const Split *split, const Heads *heads, uint32_t *counted) {
    for (size_t i = 0; i < words_in_use(judge); i++) {
        uint64_t risks =
            at_risk(&split->staying, &split->undecided, i) | at_risk_from_load(judge, split, i);
        if (risks & ~judge->by_numbers.words[i]) return false;
        /* Numbers change only for a rule about someone aboard. */
        risks &= split->aboard.victim.words[i] | split->aboard.threat.words[i];
        for (; risks; risks &= risks - 1) {
            const Rule *rule = &judge->puzzle->rules[64 * i + (size_t)__builtin_ctzll(risks)];
            if (is_outnumbered(rule, heads, counted)) return false;
        }
    }
    return true;
}

/* Checks a trip against all of a puzzle's rules at once, using one bit for each rule. It gives the
 * same answers as move_breach. Nothing here allocates. The steps that a search takes for every load
 * are inline. */
#pragma once

#include "common/kinds/crossing/solver/position.h"

enum { RULE_WORDS = MAX_RULES / 64 };

typedef struct {
    uint64_t words[RULE_WORDS];
} RuleSet;

/* The rules in which some member of a group is a victim, a threat or a guard. For a sum, the
 * victims are the roles of "when", and everyone is a threat. */
typedef struct {
    RuleSet victim, threat, guard;
} RuleMasks;

typedef struct {
    const CrossingSpec *puzzle;
    RuleMasks of_role[MAX_ROLES];
    RuleSet in_place[PLACE_COUNT];
    RuleSet counted;          /* the rules that depend on how many are there, and not just on who */
    PlaceSet unsafe_at_start; /* if the start is not judged: where it breaks a rule */
} RuleChecker;

/* Those on a landing who are judged together with the load, and the rules that they are judged by,
 * which are none if the puzzle does not judge them. */
typedef struct {
    const Group *group;
    RuleMasks masks;
    RuleSet rules;
} Meeting;

/* A trip whose load is being chosen. It borrows a position. */
typedef struct {
    const Group *here;
    RuleSet staying_rules;
    Meeting arrival, passing;
    bool is_judged_in_passing;
    Group aboard;
} TripCheck;

/* A load that is being chosen, one role at a time. */
typedef struct {
    RuleMasks aboard, staying;  /* among the roles decided so far */
    const RuleMasks *undecided; /* the others beside the boat, who stay unless they are added */
    RuleSet risked;             /* at risk in the boat, or where it meets others */
} PartialLoad;

void rule_check_init(RuleChecker *checker, const CrossingSpec *puzzle);

/* Sets all of `trip` but its load. */
void rule_check_begin_trip(const RuleChecker *checker, const Position *position, Landing to,
                           TripCheck *trip);

/* For rule_check_allows: checks the counted rules in `doubts`, which is one word of them. */
bool rule_check_counts(const RuleChecker *checker, const TripCheck *trip,
                       const PartialLoad *partial, size_t word, uint64_t doubts, uint32_t *counted);

static inline void rule_masks_add(RuleMasks *restrict masks, const RuleMasks *restrict more) {
    for (size_t i = 0; i < RULE_WORDS; i++) {
        masks->victim.words[i] |= more->victim.words[i];
        masks->threat.words[i] |= more->threat.words[i];
        masks->guard.words[i] |= more->guard.words[i];
    }
}

/* Returns one word of the rules that have a victim, a threat and no guard in `a` and `b`
 * together. */
static inline uint64_t rules_at_risk(const RuleMasks *a, const RuleMasks *b, size_t word) {
    return (a->victim.words[word] | b->victim.words[word]) &
           (a->threat.words[word] | b->threat.words[word]) &
           ~(a->guard.words[word] | b->guard.words[word]);
}

static inline uint64_t rules_at_meeting(const Meeting *meeting, const RuleMasks *load,
                                        size_t word) {
    return rules_at_risk(load, &meeting->masks, word) & meeting->rules.words[word];
}

/* Puts one or more figures of a role aboard. */
static inline void rule_check_board(const RuleChecker *checker, const TripCheck *trip,
                                    uint32_t role, PartialLoad *restrict partial) {
    const RuleMasks *aboard = &partial->aboard;
    rule_masks_add(&partial->aboard, &checker->of_role[role]);
    for (size_t i = 0; i < RULE_WORDS; i++)
        partial->risked.words[i] =
            (rules_at_risk(aboard, aboard, i) & checker->in_place[ABOARD].words[i]) |
            rules_at_meeting(&trip->arrival, aboard, i);
    if (!trip->is_judged_in_passing) return;
    for (size_t i = 0; i < RULE_WORDS; i++)
        partial->risked.words[i] |= rules_at_meeting(&trip->passing, aboard, i);
}

/* Returns true if a rule is broken no matter which undecided figures join the load. */
static inline bool rule_check_must_fail(const RuleChecker *checker, const TripCheck *trip,
                                        const PartialLoad *partial) {
    uint64_t broken = 0;
    for (size_t i = 0; i < RULE_WORDS; i++) {
        uint64_t left =
            rules_at_risk(&partial->staying, &partial->staying, i) & trip->staying_rules.words[i];
        broken |= (left | partial->risked.words[i]) &
                  ~(checker->counted.words[i] | partial->undecided->guard.words[i]);
    }
    return broken != 0;
}

/* Returns true if the load may sail as it is, from a position that has no breach. It raises
 * `counted` to the most roles whose figures it had to count in one group. */
static inline bool rule_check_allows(const RuleChecker *checker, const TripCheck *trip,
                                     const PartialLoad *partial, uint32_t *counted) {
    RuleSet risks;
    uint64_t broken = 0;
    for (size_t i = 0; i < RULE_WORDS; i++) {
        uint64_t left =
            rules_at_risk(&partial->staying, partial->undecided, i) & trip->staying_rules.words[i];
        risks.words[i] = left | partial->risked.words[i];
        broken |= risks.words[i] & ~checker->counted.words[i];
    }
    if (broken) return false;
    for (size_t i = 0; i < RULE_WORDS; i++)
        if (risks.words[i] &&
            !rule_check_counts(checker, trip, partial, i, risks.words[i], counted))
            return false;
    return true;
}

/* Checks a trip against all of a puzzle's rules at once, using one bit for each rule. It gives the
 * same answers as rules_broken_by. Everything here is a plain value. */
#pragma once

#include "common/kinds/crossing/model/rules.h"

enum { RULE_WORDS = MAX_RULES / 64 };

typedef struct {
    uint64_t words[RULE_WORDS];
} RuleSet;

/* The rules in which some member of a group is a victim, a threat or a guard. */
typedef struct {
    RuleSet victim, threat, guard;
} RuleMasks;

typedef struct {
    const CrossingSpec *puzzle;
    RuleMasks of_role[MAX_ROLES];
    RuleSet by_numbers, in_boat;
} RuleChecker;

/* A load that is being chosen, one role at a time. */
typedef struct {
    RuleMasks aboard, staying; /* among the roles decided so far */
    RuleMasks undecided;       /* the others beside the boat, who stay unless they are added */
    RuleMasks waiting;         /* those at the destination */
} PartialLoad;

/* The two landings before a trip, and its load. */
typedef struct {
    const Group *here, *there;
    Group aboard;
} HeadCounts;

void rule_check_init(RuleChecker *checker, const CrossingSpec *puzzle);
RuleMasks rule_check_masks_of(const RuleChecker *checker, const Group *group);

static inline void rule_masks_add(RuleMasks *masks, const RuleMasks *more) {
    for (size_t i = 0; i < RULE_WORDS; i++) {
        masks->victim.words[i] |= more->victim.words[i];
        masks->threat.words[i] |= more->threat.words[i];
        masks->guard.words[i] |= more->guard.words[i];
    }
}

/* Returns true if a rule is broken no matter which undecided figures join the load. */
bool rule_check_must_fail(const RuleChecker *checker, const PartialLoad *partial);

/* Returns true if the load may sail as it is. Both landings must have been safe before. It adds 1
 * to `counted` for each role whose figures it had to count. */
bool rule_check_allows(const RuleChecker *checker, const PartialLoad *partial,
                       const HeadCounts *head_counts, uint32_t *counted);

/* Judges a trip by all of a puzzle's rules at once, with a bit for each rule. It agrees with
 * rules_broken_by. Everything here is a plain value. */
#pragma once

#include "common/kinds/crossing/rules.h"

enum { RULE_WORDS = MAX_RULES / 64 };

typedef struct {
    uint64_t words[RULE_WORDS];
} RuleSet;

/* The rules in which someone in a group plays each part. */
typedef struct {
    RuleSet victim, threat, guard;
} Parts;

typedef struct {
    const Puzzle *puzzle;
    Parts of_role[MAX_ROLES];
    RuleSet by_numbers, in_boat;
} Judge;

/* A load that is being made up, a role at a time. */
typedef struct {
    Parts aboard, staying; /* among the roles decided so far */
    Parts undecided;       /* the rest of those beside the boat, who stay unless they are added */
    Parts waiting;         /* at the landing that it is bound for */
} Split;

/* The two landings before a trip, and its load. */
typedef struct {
    const Group *here, *there;
    Group aboard;
} Heads;

void judge_make(Judge *judge, const Puzzle *puzzle);
Parts judge_parts_of(const Judge *judge, const Group *group);

static inline void parts_add(Parts *parts, const Parts *more) {
    for (size_t i = 0; i < RULE_WORDS; i++) {
        parts->victim.words[i] |= more->victim.words[i];
        parts->threat.words[i] |= more->threat.words[i];
        parts->guard.words[i] |= more->guard.words[i];
    }
}

/* Whether a rule is broken whoever of the undecided is added to the load. */
bool judge_is_hopeless(const Judge *judge, const Split *split);

/* Whether the load may sail as it is. Both landings must have been safe before. It adds 1 to
 * `counted` for each role whose heads it had to count. */
bool judge_allows(const Judge *judge, const Split *split, const Heads *heads, uint32_t *counted);

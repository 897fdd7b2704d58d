/* Checks a trip against all of a puzzle's rules at once, using one bit for each rule. It gives the
 * same answers as move_breach. Everything here is a plain value. */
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
    PlaceSet unsafe_at_start; /* the landings whose first figures break a rule */
} RuleChecker;

/* The groups that a trip may be judged on. The last two include the load. */
typedef enum { STAYING, SAILING, ARRIVING, PASSING, JUDGED_GROUPS } JudgedGroup;

/* A trip whose load is being chosen. It borrows a position. */
typedef struct {
    RuleSet rules[JUDGED_GROUPS]; /* those that apply to each group */
    const Group *here, *there, *island;
    RuleMasks waiting, passed; /* those at the destination, and those on the island */
    bool is_judged_in_passing;
    Group aboard;
} TripCheck;

/* A load that is being chosen, one role at a time. */
typedef struct {
    RuleMasks aboard, staying; /* among the roles decided so far */
    RuleMasks undecided;       /* the others beside the boat, who stay unless they are added */
} PartialLoad;

void rule_check_init(RuleChecker *checker, const CrossingSpec *puzzle);

/* Sets all of `trip` but its load. */
void rule_check_begin_trip(const RuleChecker *checker, const Position *position, Landing to,
                           TripCheck *trip);

static inline void rule_masks_add(RuleMasks *masks, const RuleMasks *more) {
    for (size_t i = 0; i < RULE_WORDS; i++) {
        masks->victim.words[i] |= more->victim.words[i];
        masks->threat.words[i] |= more->threat.words[i];
        masks->guard.words[i] |= more->guard.words[i];
    }
}

/* Returns true if a rule is broken no matter which undecided figures join the load. */
bool rule_check_must_fail(const RuleChecker *checker, const TripCheck *trip,
                          const PartialLoad *partial);

/* Returns true if the load may sail as it is, from a position that has no breach. It adds 1 to
 * `counted` for each role whose figures it had to count. */
bool rule_check_allows(const RuleChecker *checker, const TripCheck *trip,
                       const PartialLoad *partial, uint32_t *counted);

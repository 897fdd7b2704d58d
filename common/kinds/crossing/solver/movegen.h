/* The move generator: lists the trips that lead from one safe state to another, without allocating.
 * Each trip can be reversed with the same load and cost, so these are also the trips that lead to
 * the state. A MoveGen borrows its arguments and needs no freeing. */
#pragma once

#include "common/kinds/crossing/solver/rule_check.h"
#include "common/kinds/crossing/solver/table.h"

enum { MAX_TRIPS = 256 };

/* Trips are delivered in batches, so that the table's cache misses overlap. */
typedef struct {
    uint32_t count;
    uint32_t costs[MAX_TRIPS];
    uint64_t keys[MAX_TRIPS + MAX_KEY_WORDS]; /* the keys of the states reached, end to end */
} TripBatch;

/* Returns false to stop, after filling in the tracker's error. It may add to the table. */
typedef bool TripVisitor(void *context, const TripBatch *trips);

/* The figures of one role that stand beside the boat. */
typedef struct {
    uint32_t role, count, weight, pace;
    uint32_t count_onward; /* the figures of this candidate and of all later ones */
    uint32_t word;
    uint64_t step; /* what moving one figure adds to that word of the key */
} Candidate;

typedef struct {
    const StateTable *table;
    BudgetTracker *tracker;
    TripVisitor *visit;
    void *context;
    uint32_t seats, min_crew, max_weight, word_count;
    bool has_rules;
    RuleChecker checker;
    uint32_t rowers_first[MAX_ROLES];

    /* The remaining fields are scratch space. */
    Candidate candidates[MAX_ROLES];
    RuleMasks masks_onward[MAX_ROLES + 1];
    uint32_t candidate_count, rower_count;
    HeadCounts head_counts;
    Key reached;
    TripBatch batch;
} MoveGen;

void movegen_init(MoveGen *gen, const StateTable *table, BudgetTracker *tracker, TripVisitor *visit,
                  void *context);

/* Passes every trip from a node to the visitor. Returns false if the budget or the visitor stops
 * it. */
bool movegen_visit(MoveGen *gen, uint32_t node);

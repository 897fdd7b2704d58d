/* Lists the trips that lead from one safe state to another, without allocating. Each can be sailed
 * back with the same load at the same cost, so they are also the trips that lead to that state.
 * A MoveGen borrows what it is made from, and needs no freeing. */
#pragma once

#include "common/kinds/crossing/solver/rule_check.h"
#include "common/kinds/crossing/solver/table.h"

enum { MAX_TRIPS = 256 };

/* They come in batches, so that the table's cache misses overlap. */
typedef struct {
    uint32_t count;
    uint32_t costs[MAX_TRIPS];
    uint64_t keys[MAX_TRIPS + MAX_KEY_WORDS]; /* of the states reached, end to end */
} TripBatch;

/* Gives false to stop, having filled in the meter's refusal. It may add to the table. */
typedef bool TripVisitor(void *context, const TripBatch *trips);

/* The figures of one role that stand beside the boat. */
typedef struct {
    uint32_t role, count, weight, pace;
    uint32_t count_onward; /* these and those of all later candidates */
    uint32_t word;
    uint64_t step; /* what carrying one of them over adds to that word of the key */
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

    /* The rest is room to work in. */
    Candidate candidates[MAX_ROLES];
    RuleMasks masks_onward[MAX_ROLES + 1];
    uint32_t candidate_count, rower_count;
    HeadCounts head_counts;
    Key reached;
    TripBatch batch;
} MoveGen;

void movegen_init(MoveGen *gen, const StateTable *table, BudgetTracker *tracker, TripVisitor *visit,
                  void *context);

/* Shows the visitor every trip from a node. Gives false if the meter or the visitor did. */
bool movegen_visit(MoveGen *gen, uint32_t node);

/* The move generator: lists the trips that lead from one safe state to another, without allocating.
 * With a symmetry, it lists only one of the loads that differ by a swap of like blocks, and gives
 * the key of the class that is reached. A MoveGen borrows its arguments and needs no freeing. */
#pragma once

#include "common/kinds/crossing/solver/rule_check.h"
#include "common/kinds/crossing/solver/table.h"

enum { MAX_TRIPS = 256 };

/* Trips are delivered in batches, so that the table's cache misses overlap. */
typedef struct {
    uint32_t count;
    uint32_t costs[MAX_TRIPS];
    uint64_t keys[MAX_TRIPS + MAX_KEY_WORDS]; /* the keys of the states reached, end to end */
    /* With a symmetry, `keys` are those of classes, and these are the states' own. */
    uint64_t unsorted_keys[MAX_TRIPS + MAX_KEY_WORDS];
} TripBatch;

/* Returns false to stop, after filling in the tracker's error. It may add to the table. */
typedef bool TripVisitor(void *context, const TripBatch *trips);

/* BACKWARD lists the trips that lead to a state, with the keys of the states that they leave. */
typedef enum { FORWARD, BACKWARD } Direction;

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
    Direction direction;
    uint32_t batch_words; /* a batch is delivered once its keys have this many words */
    uint32_t seats, min_crew, max_weight, word_count;
    bool has_rules, has_symmetry;
    bool is_plain; /* it has neither, and a key is one word */
    RuleChecker checker;
    uint32_t rowers_first[MAX_ROLES];

    /* The state whose trips are listed, which movegen_read_node sets. */
    Position position;

    /* The remaining fields are scratch space. */
    uint32_t digits[MAX_ROLES]; /* with a symmetry: those of `position` */
    Twins twins;
    Landing to;
    Candidate candidates[MAX_ROLES];
    RuleMasks masks_onward[MAX_ROLES + 1];
    uint32_t candidate_count, rower_count;
    TripCheck trip;
    Key reached;
    TripBatch batch;
} MoveGen;

void movegen_init(MoveGen *gen, const StateTable *table, Direction direction,
                  BudgetTracker *tracker);

void movegen_read_node(MoveGen *gen, uint32_t node);

/* Passes every trip of `position` to the visitor. Returns false if the budget or the visitor stops
 * it. */
bool movegen_visit(MoveGen *gen, TripVisitor *visit, void *context);

/* Like movegen_visit, but with a symmetry each batch has one trip, so that the visitor can ask
 * movegen_count_like_trips how many trips it stands for. */
bool movegen_visit_counting(MoveGen *gen, TripVisitor *visit, void *context);
Product movegen_count_like_trips(const MoveGen *gen);

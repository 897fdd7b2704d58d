/* Plays a solution of a river crossing by the rules of a game, and records the verdict. It works on
 * counts of figures, so it also takes puzzles that are too large for a room. A move is one trip,
 * together with any boarding and landing before it. A Grader borrows its puzzle and its table. */
#pragma once

#include "common/kinds/crossing/sentences/step.h"
#include "common/kinds/crossing/solver/cost_table.h"

typedef enum { GRADE_UNFINISHED, GRADE_WON, GRADE_LOST, GRADE_ILLEGAL } GradeStatus;

typedef struct {
    GradeStatus status;
    uint64_t cost;
    bool is_solvable;
    uint32_t best_cost;
    uint32_t fault_move, astray_move; /* counted from 1; 0 for none */
    Error fault;
} Grade;

typedef struct {
    Grade grade;

    /* The rest is private. */
    const CrossingSpec *puzzle;
    const CostTable *costs;
    Position position;
    Group aboard;
    bool is_after_whole_crossing; /* so nobody has chosen to keep the passengers aboard */
    uint32_t trips;
} Grader;

/* `costs` may be NULL if the puzzle is known to have no solution. */
Grader grader_start(const CrossingSpec *puzzle, const CostTable *costs);

/* Returns false only if the move is ambiguous. Moves that follow a fault are ignored. */
bool grader_add(Grader *grader, const Sentence *sentence, Error *err);

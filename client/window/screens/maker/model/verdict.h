/* Works out the solver's verdict on a crossing in short steps, each of which has a bounded amount
 * of work, because a browser has no thread to spare. A Verdict starts as all zeroes, retains its
 * scene and owns its solution. */
#pragma once

#include "common/kinds/crossing/generator/generator.h"
#include "common/kinds/crossing/solver/solver.h"
#include "common/scene/scene.h"

typedef enum {
    VERDICT_NEW,
    VERDICT_SLOW,      /* A quick search was not enough, so the next step is a longer one. */
    VERDICT_TOO_LARGE, /* There is no answer, and there will be none. */
    /* In the other stages, the answer is known. */
    VERDICT_CHECKING_RULES,
    VERDICT_RULES_UNCHECKED, /* It is too large to say whether each rule matters. */
    VERDICT_COMPLETE,
} VerdictStage;

/* The states that can be reached, and the safe trips between them. */
typedef struct {
    uint32_t states, trips;
} PlaySize;

typedef struct {
    Scene *scene;
    VerdictStage stage;
    Solution solution;
    Difficulty difficulty; /* if it is solvable */
    /* A rule is idle if the same trips are safe without it, from every state that can be reached.
     * All the idle rules can be removed together, so of two equal rules only the later is idle. */
    bool is_idle[MAX_RULES];

    /* The rest is private. */
    PlaySize size;
    uint32_t rules_left;
} Verdict;

/* Forgets everything about the last scene. */
void verdict_begin(Verdict *verdict, Scene *scene);
void verdict_free(Verdict *verdict);

bool verdict_has_answer(const Verdict *verdict);
bool verdict_has_steps_left(const Verdict *verdict);
void verdict_step(Verdict *verdict);

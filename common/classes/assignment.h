/* One scene that a class has been given, as homework or as a live round. The assignments that were
 * given together make a lesson. An Assignment is a plain value. */
#pragma once

#include "common/codec/message.h"
#include "common/scene/score_text.h"

typedef struct {
    uint32_t id; /* Both count from 1 in each class, and are never reused. */
    uint32_t lesson;
    char scene[MAX_ID + 1], title[MAX_TITLE + 1];
    CostUnit unit;
    bool is_turn_based;
    bool has_best_cost; /* The solver has found a solution. */
    uint32_t best_cost;
    AssignmentStage stage;
    uint32_t due;      /* for homework: the last second that is on time, in Unix time, or 0 */
    uint32_t seconds;  /* for a round: how long it is planned to last */
    bool is_withdrawn; /* Pupils no longer see it. Its marks stay. */
} Assignment;

typedef LIST_OF(Assignment) AssignmentList;

/* Returns NULL if there is none. */
Assignment *assignment_list_find(const AssignmentList *assignments, uint32_t id);

/* Whether pupils can see and play it. A round that is over stays open, for those who missed it. */
static inline bool assignment_is_open(const Assignment *assignment) {
    return !assignment->is_withdrawn && assignment->stage != STAGE_PLANNED;
}

/* "homework", "planned", "running" or "over", as the JSON output spells them. */
const char *assignment_stage_name(AssignmentStage stage);

/* The message points into the assignment. */
Message assignment_to_message(const Assignment *assignment);
Assignment assignment_from_message(const Message *message);

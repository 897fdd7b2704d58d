/* What one pupil has achieved in one assignment: a cell of the gradebook. A Mark is a plain value,
 * and all zeroes stands for work that has not begun. */
#pragma once

#include "common/classes/assignment.h"

enum { MAX_ROUND_POINTS = 100 };

typedef struct {
    uint32_t pupil, assignment;
    uint32_t attempts; /* games in which the pupil made a move */
    uint32_t losses;
    /* Until the work is solved, these two describe all of it. Then they describe the win that
     * counts, whose time includes the attempts before it. */
    uint32_t ticks;
    bool is_assisted;
    /* The rest describes the win that counts. */
    bool is_solved;
    uint32_t cost;
    uint32_t won_at; /* in Unix time */
    bool is_after_round;
} Mark;

typedef LIST_OF(Mark) MarkList;

/* Whether the win came after its round or after `due`, which may be 0. Unsolved work is not late.
 */
bool mark_is_late(const Mark *mark, uint32_t due);

/* Whether `win` should count in place of `mark`. A win that is on time comes first, then more
 * points in a round, then an unaided win, and then the lower cost. Of equal wins, the earlier one
 * counts. */
bool mark_is_better(const Mark *win, const Mark *mark, const Assignment *assignment);

/* A win within its round earns MAX_ROUND_POINTS times the best cost over its own, and half of that
 * with help. Homework earns none. */
uint32_t mark_points(const Mark *mark, const Assignment *assignment);

Message mark_to_message(const Mark *mark);
Mark mark_from_message(const Message *message);

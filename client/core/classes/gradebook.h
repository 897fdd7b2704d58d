/* What a teacher reads from a class's marks: the gradebook's columns, the totals of a live lesson,
 * and the CSV file. It borrows the ClientClass, which must have its overview and its marks. */
#pragma once

#include "client/core/classes/class_state.h"

/* A withdrawn assignment has a column only if somebody had begun it. */
bool gradebook_has_column(const ClientClass *state, const Assignment *assignment);

uint32_t gradebook_count_solved(const ClientClass *state, uint32_t pupil);

/* Whether the work is unsolved although its due time or its round is over. `now` is in Unix time.
 */
bool gradebook_is_missing(const Mark *mark, const Assignment *assignment, int64_t now);

/* A pupil's total over the rounds of one lesson. */
typedef struct {
    const Pupil *pupil;
    uint32_t place; /* from 1; pupils who are level share one */
    uint32_t points;
    uint64_t shots, ticks; /* of the rounds that earned points; they break ties, in this order */
} LessonTotal;

typedef LIST_OF(LessonTotal) LessonTotals;

/* Replaces the list with a total for each approved pupil, the best first. The caller frees it.
 * Returns false if memory runs out. */
bool gradebook_lesson_totals(const ClientClass *state, uint32_t lesson, LessonTotals *totals);

/* Appends a CSV file with one header row, and then a row for each approved pupil. */
void gradebook_write_csv(const ClientClass *state, Buffer *out);

/* Tells a pupil how their work stands, in their class and at the end of a game. These functions
 * keep no state. */
#pragma once

#include "client/core/classes/class_state.h"

/* Appends the result that counts, such as "11 crossings · with help · 50 points". The work must be
 * solved. */
void describe_mark(const Mark *mark, const Assignment *assignment, Buffer *out);

/* "1 point" or "100 points". */
ScoreText points_text(uint32_t points);

/* The time that the running round has left, such as "4:05". */
ScoreText round_time_text(const ClassStatus *status);

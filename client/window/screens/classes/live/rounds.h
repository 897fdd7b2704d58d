/* The rounds of a live lesson: which one is next, and the dialog that starts it. A RoundDialog is a
 * plain value that starts as all zeroes. */
#pragma once

#include "client/window/screens/classes/shared/assignment_chooser.h"

/* The first planned round of the latest round's lesson, or else of any. Returns NULL for none. */
const Assignment *rounds_next(const ClientClass *state);

typedef struct {
    uint32_t number;  /* from 1 */
    uint32_t count;   /* of the rounds in the lesson */
    uint32_t planned; /* of those that have yet to start */
} RoundPlace;

RoundPlace round_place(const ClientClass *state, const Assignment *round);

typedef struct {
    uint32_t round;   /* The page sets this to open the dialog. It is 0 while that is closed. */
    uint32_t seconds; /* 0 until the teacher changes the planned time */
    AssignmentChooser chooser;
} RoundDialog;

void round_dialog_show(RoundDialog *dialog, ScreenContext *ctx);

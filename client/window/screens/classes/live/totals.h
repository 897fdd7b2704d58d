/* The totals over a lesson's rounds, as a podium and a list for the projector. A TotalsPage starts
 * as all zeroes, and owns its list. */
#pragma once

#include "client/core/classes/gradebook.h"
#include "client/window/screens/classes/shared/class_poll.h"

typedef struct {
    ClassPoll poll;
    LessonTotals totals; /* Each pass fills it again. */
} TotalsPage;

/* Shows the totals of the lesson that the round belongs to. */
void totals_page_show(TotalsPage *page, ScreenContext *ctx, Rect area, const Assignment *round);
void totals_page_free(TotalsPage *page);

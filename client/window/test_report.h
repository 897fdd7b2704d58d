/* The output of --report, which the window's tests read: a line of JSON for each frame that shows
 * something new. A TestReport starts as all zeroes, and owns its copies of the last line. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct {
    Buffer last_state; /* the last line without its gauges */
    Buffer last_line;
    uint64_t printed_ms, frames;
} TestReport;

/* Call after a frame has been drawn. `replay` is NULL if none is open. */
void test_report_print(TestReport *report, const char *screen, const ScreenContext *ctx,
                       ReplayPlayer *replay);
/* Call in place of that while the window is minimised. */
void test_report_print_minimised(TestReport *report);
void test_report_free(TestReport *report);

/* What --report prints: a line of JSON for each frame that shows something new. A Reporter starts
 * as all zeroes and owns its copies of the last line. */
#pragma once

#include "client/window/app.h"

typedef struct {
    Buffer last_news, last_line;
    uint64_t printed_ms, frames;
} TestReport;

/* After a frame has been drawn. */
void test_report_print(TestReport *reporter, App *app, const char *screen);
/* In place of a frame, while the window is minimised. */
void test_report_print_minimised(TestReport *reporter);
void test_report_free(TestReport *reporter);

/* The output of --report, which the window's tests read: a line of JSON for each frame that shows
 * something new. A TestReport starts as all zeroes, and owns its copies of the last line. */
#pragma once

#include "client/core/client.h"
#include "client/window/session/replay_player.h"
#include "client/window/views/host.h"

typedef struct {
    Buffer last_state; /* the last line without its gauges */
    Buffer last_line;
    uint64_t printed_ms, frames;
} TestReport;

/* What a frame was drawn from. */
typedef struct {
    const char *screen;
    const Ui *ui;
    const Display *display;
    const ViewHost *host;
    const Client *client;
    ReplayPlayer *replay; /* NULL if none is open */
} ReportedFrame;

/* Call after a frame has been drawn. */
void test_report_print(TestReport *report, const ReportedFrame *frame);
/* Call in place of that while the window is minimised. */
void test_report_print_minimised(TestReport *report);
void test_report_free(TestReport *report);

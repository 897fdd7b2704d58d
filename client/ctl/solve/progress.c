#include "client/ctl/solve/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <uv.h>

enum { MILLION = 1000000, LOADS_BETWEEN_REPORTS = 5 * MILLION, STANDARD_ERROR = 2 };

static bool report(void *context, const SearchWork *done) {
    Progress *progress = context;
    if (done->loads < progress->next_report) return true;
    progress->next_report = done->loads + LOADS_BETWEEN_REPORTS;
    char line[128];
    int width =
        snprintf(line, sizeof line,
                 "Searching: %" PRIu64 " states, %" PRIu64 " million loads, %" PRIu64 " MiB",
                 done->states, done->loads / MILLION, done->bytes >> 20);
    if (width > progress->width) progress->width = width;
    fprintf(stderr, "\r%-*s", progress->width, line);
    return true;
}

SearchBudget progress_start(Progress *progress, SearchWork budget) {
    *progress = (Progress){.next_report = LOADS_BETWEEN_REPORTS};
    return (SearchBudget){budget, uv_guess_handle(STANDARD_ERROR) == UV_TTY ? report : NULL,
                          progress};
}

void progress_end(const Progress *progress) {
    if (progress->width > 0) fprintf(stderr, "\r%*s\r", progress->width, "");
}

/* What --report prints: a line of JSON for each frame that shows something new. A Reporter starts
 * as all zeroes and owns its copies of the last line. */
#pragma once

#include "client/window/app.h"

typedef struct {
    Buffer last_news, last_line;
    uint64_t printed_ms, frames;
} Reporter;

/* After a frame has been drawn. */
void reporter_print(Reporter *reporter, App *app, const char *screen);
/* In place of a frame, while the window is minimised. */
void reporter_print_unseen(Reporter *reporter);
void reporter_free(Reporter *reporter);

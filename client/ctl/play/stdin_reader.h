/* Standard input, a line at a time, without waiting. Starts as all zeroes and owns its buffers. */
#pragma once

#include "common/base/buffer.h"

enum { LONGEST_LINE = 64 * 1024 };

typedef struct {
    Buffer unread, converted;
    size_t taken;
    enum { LINES_UNKNOWN, LINES_UTF8, LINES_UTF16_LE, LINES_UTF16_BE } encoding;
    bool overflowed; /* the start of the present line was thrown away */
    bool ended;
} Lines;

typedef enum { LINE_NOT_YET, LINE_READ, LINE_TOO_LONG, LINE_NO_MORE } LineResult;

/* Call when standard input is ready. */
void lines_fill(Lines *lines);

/* Skips blank lines, and turns UTF-16 into UTF-8. The line is valid until the next call. */
LineResult lines_next(Lines *lines, Bytes *line);

void lines_free(Lines *lines);

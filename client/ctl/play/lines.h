/* Standard input, a line at a time, without ever waiting. Starts as all zeroes and owns its buffer.
 */
#pragma once

#include "common/base/buffer.h"

enum { LONGEST_LINE = 64 * 1024 };

typedef struct {
    Buffer unread;
    size_t taken;
    bool overflowed; /* the start of the present line was thrown away */
    bool ended;
} Lines;

typedef enum { LINE_NOT_YET, LINE_READ, LINE_TOO_LONG, LINE_NO_MORE } LineResult;

/* Call when standard input is ready. */
void lines_fill(Lines *lines);

/* Skips blank lines. The line is valid until the next call of either function. */
LineResult lines_next(Lines *lines, Bytes *line);

/* Splits standard input into lines without blocking. A StdinReader starts zeroed and owns its
 * buffers. */
#pragma once

#include "common/base/buffer.h"

enum { MAX_LINE = 64 * 1024 };

typedef struct {
    Buffer unread, converted;
    size_t taken;
    enum { STDIN_UNKNOWN, STDIN_UTF8, STDIN_UTF16_LE, STDIN_UTF16_BE } encoding;
    bool overflowed; /* the start of the current line was too long, and was dropped */
    bool ended;
    bool keeps_blank_lines; /* the owner may set this */
} StdinReader;

typedef enum { LINE_NOT_YET, LINE_READ, LINE_TOO_LONG, LINE_NO_MORE } LineResult;

/* Call this when standard input is readable. */
void stdin_reader_fill(StdinReader *reader);

/* Skips blank lines unless they are kept, and turns UTF-16 into UTF-8. The line is valid until the
 * next call. */
LineResult stdin_reader_next(StdinReader *reader, Bytes *line);

/* The same, but the line stays unread. */
LineResult stdin_reader_peek(StdinReader *reader, Bytes *line);

/* Whether filling it again would drop unread lines. */
bool stdin_reader_is_full(const StdinReader *reader);

void stdin_reader_free(StdinReader *reader);

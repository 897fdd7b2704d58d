/* The server's log: one timestamped line on stderr for each call, from any thread. No call waits
 * for the reader. Users' text may be passed as it is: control characters are replaced, and every
 * quote and backslash that comes from an argument is escaped with a backslash, so only the format's
 * own quotes delimit anything. Never log chat or passwords. */
#pragma once

#include "common/base/error.h"

typedef enum { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

/* Call this before any other thread starts. Until then, each line is written at once. */
bool log_start(Error *err);
/* Writes the lines that are waiting, but gives up after a moment if nobody reads them. */
void log_stop(void);

void log_line(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);
/* For lines that any client can cause. Excess ones are only counted, so they cannot hide others. */
void log_rate_limited(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);
/* Like log_line, with a fixed text in front. */
void log_vline(LogLevel level, const char *prefix, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);
/* Escapes nothing. It is for a finished message about the host's own files. */
void log_verbatim(LogLevel level, Bytes message);

/* Prints whole lines on stdout, also without waiting for the reader. */
void log_print(Bytes lines);

/* How many lines have been left out, for any reason. */
uint64_t log_dropped_lines(void);

/* The server's log: one timestamped line on stderr for each call. Control characters never get
 * through, so users' text may be passed as it is. Chat and passwords are never logged. */
#pragma once

#include "common/base/buffer.h"

typedef enum { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

void log_line(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);
/* For a line that a stranger can cause. A flood of those is only counted, and so hides no other. */
void log_rate_limited(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);

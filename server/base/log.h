/* The server's log: one timestamped line on stderr for each call, from any thread. Control
 * characters are removed, so users' text may be passed as it is. Never log chat or passwords. */
#pragma once

#include "common/base/buffer.h"

typedef enum { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

void log_line(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);
/* For lines that any client can cause. Excess ones are only counted, so they cannot hide others. */
void log_rate_limited(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);

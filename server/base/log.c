#include "server/base/log.h"

#include "common/base/token_bucket.h"
#include "common/text/unicode.h"
#include "server/base/limits.h"
#include "server/base/os_posix.h"

#include <stdio.h>
#include <uv.h>

static void write_line(LogLevel level, const char *text) {
    static const char *const levels[] = {"info", "warning", "error"};
    char stamp[40], printable[1024];
    text_copy(printable, sizeof printable, text);
    os_timestamp(stamp, sizeof stamp);
    fprintf(stderr, "%s %s %s\n", stamp, levels[level], printable);
}

/* The line that reports dropped lines also takes a token. */
static bool take_line(void) {
    static const Rate rate = {.per_second = LOG_LINES_PER_SECOND, .burst = LOG_LINES_BURST};
    static _Thread_local TokenBucket lines;
    static _Thread_local size_t dropped;
    if (!token_bucket_take(&lines, rate, dropped > 0 ? 2 : 1, uv_hrtime() / 1000000)) {
        dropped++;
        return false;
    }
    if (dropped == 0) return true;
    char text[80];
    snprintf(text, sizeof text, "lines left out of this log, as too many came at once: %zu",
             dropped);
    write_line(LOG_WARNING, text);
    dropped = 0;
    return true;
}

PRINTF_LIKE(2, 0)
static void write_formatted(LogLevel level, const char *format, va_list arguments) {
    char text[1200];
    vsnprintf(text, sizeof text, format, arguments);
    write_line(level, text);
}

void log_line(LogLevel level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_formatted(level, format, arguments);
    va_end(arguments);
}

void log_rate_limited(LogLevel level, const char *format, ...) {
    if (!take_line()) return;
    va_list arguments;
    va_start(arguments, format);
    write_formatted(level, format, arguments);
    va_end(arguments);
}

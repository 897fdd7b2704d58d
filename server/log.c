#include "server/log.h"

#include "common/text/unicode.h"
#include "server/system.h"

#include <stdio.h>

void log_line(LogLevel level, const char *format, ...) {
    static const char *const levels[] = {"info", "warning", "error"};
    char stamp[40], text[1200], printable[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_copy(printable, sizeof printable, text);
    system_timestamp(stamp, sizeof stamp);
    fprintf(stderr, "%s %s %s\n", stamp, levels[level], printable);
}

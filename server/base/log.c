#include "server/base/log.h"

#include "common/base/token_bucket.h"
#include "common/text/unicode.h"
#include "server/base/limits.h"
#include "server/base/line_writer.h"
#include "server/base/os_posix.h"

#include <stdio.h>
#include <string.h>

enum { MAX_TEXT = 1024, STOP_TIMEOUT_MS = 2000 };

/* Lines that clients cause may fill only a part of the queue, which leaves room for the others. */
enum { QUEUE_BYTES = 1 << 20, RATE_LIMITED_QUEUE_BYTES = 768 << 10 };

static void describe_unread(size_t count, Buffer *out);

static LineWriter standard_error = {.descriptor = 2, .describe_dropped = describe_unread};
static LineWriter standard_output = {.descriptor = 1};
static atomic_size_t over_rate_in_all;
static _Thread_local size_t over_rate_unreported;

/* ---- Formatting a line ---- */

static void append_line(Buffer *out, LogLevel level, const char *text) {
    static const char *const levels[] = {"info", "warning", "error"};
    char stamp[40], printable[MAX_TEXT];
    text_copy(printable, sizeof printable, text);
    os_timestamp(stamp, sizeof stamp);
    buffer_printf(out, "%s %s %s\n", stamp, levels[level], printable);
}

static void describe_unread(size_t count, Buffer *out) {
    char text[80];
    snprintf(text, sizeof text, "lines left out of this log, as it was not being read: %zu", count);
    append_line(out, LOG_WARNING, text);
}

/* Formats the text twice, the second time with the format's quotes changed. A quote that is in both
 * results came from an argument. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
PRINTF_LIKE(2, 0) static void append_escaped(Buffer *out, const char *format, va_list arguments) {
    Buffer other_format = {0};
    for (const char *c = format; *c; c++)
        buffer_append_byte(&other_format, (uint8_t)(*c == '"' ? '\'' : *c));
    char text[MAX_TEXT + 4], other[sizeof text] = "";
    va_list copy;
    va_copy(copy, arguments);
    vsnprintf(other, sizeof other, buffer_text(&other_format), copy);
    va_end(copy);
    vsnprintf(text, sizeof text, format, arguments);
    for (size_t i = 0; text[i]; i++) {
        if (text[i] == '\\' || other[i] == '"') buffer_append_byte(out, '\\');
        buffer_append_byte(out, (uint8_t)text[i]);
    }
    buffer_free(&other_format);
}
#pragma GCC diagnostic pop

/* ---- Adding a line ---- */

static void add_line(LogLevel level, const char *text, size_t queue_limit) {
    Buffer line = {0};
    append_line(&line, level, text);
    line_writer_add(&standard_error, buffer_bytes(&line), queue_limit);
    buffer_free(&line);
}

static void report_over_rate(size_t queue_limit) {
    if (over_rate_unreported == 0) return;
    char text[80];
    snprintf(text, sizeof text, "lines left out of this log, as too many came at once: %zu",
             over_rate_unreported);
    add_line(LOG_WARNING, text, queue_limit);
    over_rate_unreported = 0;
}

/* The line that reports dropped lines also takes a token. */
static bool take_line(void) {
    static const Rate rate = {.per_second = LOG_LINES_PER_SECOND, .burst = LOG_LINES_BURST};
    static _Thread_local TokenBucket lines;
    if (!token_bucket_take(&lines, rate, over_rate_unreported > 0 ? 2 : 1, uv_hrtime() / 1000000)) {
        over_rate_unreported++;
        over_rate_in_all++;
        return false;
    }
    report_over_rate(RATE_LIMITED_QUEUE_BYTES);
    return true;
}

void log_vline(LogLevel level, const char *prefix, const char *format, va_list arguments) {
    Buffer text = {0};
    buffer_append_text(&text, prefix);
    append_escaped(&text, format, arguments);
    add_line(level, buffer_text(&text), QUEUE_BYTES);
    buffer_free(&text);
}

void log_line(LogLevel level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log_vline(level, "", format, arguments);
    va_end(arguments);
}

void log_rate_limited(LogLevel level, const char *format, ...) {
    if (!take_line()) return;
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    append_escaped(&text, format, arguments);
    va_end(arguments);
    add_line(level, buffer_text(&text), RATE_LIMITED_QUEUE_BYTES);
    buffer_free(&text);
}

void log_verbatim(LogLevel level, Bytes message) {
    Buffer text = {0};
    buffer_append(&text, message);
    add_line(level, buffer_text(&text), QUEUE_BYTES);
    buffer_free(&text);
}

void log_print(Bytes lines) {
    line_writer_add(standard_output.is_started ? &standard_output : &standard_error, lines,
                    SIZE_MAX);
}

uint64_t log_dropped_lines(void) {
    return over_rate_in_all + standard_error.dropped;
}

/* ---- Starting and stopping ---- */

static bool is_same_file(uv_file first, uv_file second) {
    uv_fs_t a = {0}, b = {0};
    bool is_same = uv_fs_fstat(NULL, &a, first, NULL) == 0 &&
                   uv_fs_fstat(NULL, &b, second, NULL) == 0 &&
                   a.statbuf.st_dev == b.statbuf.st_dev && a.statbuf.st_ino == b.statbuf.st_ino;
    uv_fs_req_cleanup(&a);
    uv_fs_req_cleanup(&b);
    return is_same;
}

/* If both streams go to one place, they share a writer, which keeps their lines in order. */
bool log_start(Error *err) {
    return (line_writer_start(&standard_error) &&
            (is_same_file(standard_output.descriptor, standard_error.descriptor) ||
             line_writer_start(&standard_output))) ||
           error_set(err, REASON_SYSTEM, "The log's thread cannot be started.");
}

void log_stop(void) {
    report_over_rate(SIZE_MAX);
    uint64_t deadline = uv_hrtime() + STOP_TIMEOUT_MS * UINT64_C(1000000);
    line_writer_stop(&standard_error, deadline);
    line_writer_stop(&standard_output, deadline);
}

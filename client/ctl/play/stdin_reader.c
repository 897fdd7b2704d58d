#include "client/ctl/play/stdin_reader.h"

#include "client/core/os/os_posix.h"
#include "common/text/encoding.h"
#include "common/text/unicode.h"

#include <string.h>

#define PAIR(bytes) ((Bytes){(const uint8_t *)(bytes), 2})

/* PowerShell and Notepad save scripts as UTF-16. A mark or an ASCII character shows which kind. */
static void detect_encoding(Lines *lines) {
    if (lines->encoding != LINES_UNKNOWN || lines->unread.size < 2) return;
    Bytes start = PAIR(lines->unread.data);
    if (bytes_equal(start, PAIR("\xFF\xFE")) || (start.data[0] && !start.data[1]))
        lines->encoding = LINES_UTF16_LE;
    else if (bytes_equal(start, PAIR("\xFE\xFF")) || (!start.data[0] && start.data[1]))
        lines->encoding = LINES_UTF16_BE;
    else
        lines->encoding = LINES_UTF8;
}

static Bytes line_feed(const Lines *lines) {
    if (lines->encoding == LINES_UTF16_LE) return PAIR("\n\0");
    return lines->encoding == LINES_UTF16_BE ? PAIR("\0\n") : bytes_of_text("\n");
}

void lines_fill(Lines *lines) {
    buffer_drop_front(&lines->unread, lines->taken);
    lines->taken = 0;
    size_t size = lines->unread.size;
    if (size > LONGEST_LINE) {
        buffer_drop_front(&lines->unread, size - size % line_feed(lines).size);
        lines->overflowed = true;
    }
    lines->ended = !system_read_input(&lines->unread) || lines->unread.failed;
    detect_encoding(lines);
}

/* The offset of the first whole unit that is `feed`, or the size of the text if there is none. */
static size_t find_end(Bytes text, Bytes feed) {
    for (size_t at = 0; at + feed.size <= text.size; at += feed.size)
        if (memcmp(text.data + at, feed.data, feed.size) == 0) return at;
    return text.size;
}

/* A line that cannot be converted is left as it is, to be refused by whoever reads it. */
static Bytes to_utf8(Lines *lines, Bytes line) {
    if (line_feed(lines).size == 1) return line;
    /* The line feed goes first, because the converter tells the encoding from the first unit. */
    Buffer led = {0};
    buffer_append(&led, line_feed(lines));
    buffer_append(&led, line);
    buffer_clear(&lines->converted);
    bool converted = encoding_to_utf8(buffer_bytes(&led), &lines->converted) && !led.failed &&
                     !lines->converted.failed;
    buffer_free(&led);
    return converted ? bytes_after(buffer_bytes(&lines->converted), 1) : line;
}

static bool is_blank(Bytes line) {
    enum { BYTE_ORDER_MARK = 0xFEFF };
    while (line.size > 0) {
        int32_t character = text_take(&line);
        if (!character_is_space(character) && character != BYTE_ORDER_MARK) return false;
    }
    return true;
}

LineResult lines_next(Lines *lines, Bytes *line) {
    Bytes feed = line_feed(lines);
    do {
        Bytes rest = bytes_after(buffer_bytes(&lines->unread), lines->taken);
        size_t size = find_end(rest, feed);
        bool is_whole = size < rest.size;
        if (!is_whole && !lines->ended) return LINE_NOT_YET;
        if (rest.size == 0 && !lines->overflowed) return LINE_NO_MORE;
        lines->taken += size + (is_whole ? feed.size : 0);
        if (lines->overflowed || size > LONGEST_LINE) {
            lines->overflowed = false;
            return LINE_TOO_LONG;
        }
        *line = to_utf8(lines, (Bytes){rest.data, size});
    } while (is_blank(*line));
    return LINE_READ;
}

void lines_free(Lines *lines) {
    buffer_free(&lines->unread);
    buffer_free(&lines->converted);
}

#include "client/ctl/play/stdin_reader.h"

#include "client/core/os/os_posix.h"
#include "common/text/encoding.h"
#include "common/text/unicode.h"

#include <string.h>

#define PAIR(bytes) ((Bytes){(const uint8_t *)(bytes), 2})

/* PowerShell and Notepad save scripts as UTF-16. A mark or an ASCII character shows which kind. */
static void detect_encoding(StdinReader *reader) {
    if (reader->encoding != STDIN_UNKNOWN || reader->unread.size < 2) return;
    Bytes start = PAIR(reader->unread.data);
    if (bytes_equal(start, PAIR("\xFF\xFE")) || (start.data[0] && !start.data[1]))
        reader->encoding = STDIN_UTF16_LE;
    else if (bytes_equal(start, PAIR("\xFE\xFF")) || (!start.data[0] && start.data[1]))
        reader->encoding = STDIN_UTF16_BE;
    else
        reader->encoding = STDIN_UTF8;
}

static Bytes line_feed(const StdinReader *reader) {
    if (reader->encoding == STDIN_UTF16_LE) return PAIR("\n\0");
    return reader->encoding == STDIN_UTF16_BE ? PAIR("\0\n") : bytes_of_text("\n");
}

void stdin_reader_fill(StdinReader *reader) {
    buffer_drop_front(&reader->unread, reader->taken);
    reader->taken = 0;
    size_t size = reader->unread.size;
    if (size > MAX_LINE) {
        buffer_drop_front(&reader->unread, size - size % line_feed(reader).size);
        reader->overflowed = true;
    }
    reader->ended = !os_read_stdin(&reader->unread) || reader->unread.failed;
    detect_encoding(reader);
}

/* The offset of the first whole unit that is `feed`, or the size of the text if there is none. */
static size_t find_end(Bytes text, Bytes feed) {
    for (size_t at = 0; at + feed.size <= text.size; at += feed.size)
        if (memcmp(text.data + at, feed.data, feed.size) == 0) return at;
    return text.size;
}

/* A line that cannot be converted is left as it is, to be refused by whoever reads it. */
static Bytes to_utf8(StdinReader *reader, Bytes line) {
    if (line_feed(reader).size == 1) return line;
    /* The line feed goes first, because the converter tells the encoding from the first unit. */
    Buffer led = {0};
    buffer_append(&led, line_feed(reader));
    buffer_append(&led, line);
    buffer_clear(&reader->converted);
    bool converted = encoding_to_utf8(buffer_bytes(&led), &reader->converted) && !led.failed &&
                     !reader->converted.failed;
    buffer_free(&led);
    return converted ? bytes_after(buffer_bytes(&reader->converted), 1) : line;
}

static bool is_blank(Bytes line) {
    enum { BYTE_ORDER_MARK = 0xFEFF };
    while (line.size > 0) {
        int32_t character = utf8_next(&line);
        if (!character_is_space(character) && character != BYTE_ORDER_MARK) return false;
    }
    return true;
}

LineResult stdin_reader_next(StdinReader *reader, Bytes *line) {
    Bytes feed = line_feed(reader);
    do {
        Bytes rest = bytes_after(buffer_bytes(&reader->unread), reader->taken);
        size_t size = find_end(rest, feed);
        bool is_whole = size < rest.size;
        if (!is_whole && !reader->ended) return LINE_NOT_YET;
        if (rest.size == 0 && !reader->overflowed) return LINE_NO_MORE;
        reader->taken += size + (is_whole ? feed.size : 0);
        if (reader->overflowed || size > MAX_LINE) {
            reader->overflowed = false;
            return LINE_TOO_LONG;
        }
        *line = to_utf8(reader, (Bytes){rest.data, size});
    } while (is_blank(*line));
    return LINE_READ;
}

void stdin_reader_free(StdinReader *reader) {
    buffer_free(&reader->unread);
    buffer_free(&reader->converted);
}

#include "client/ctl/play/stdin_reader.h"

#include "client/core/os/os_posix.h"
#include "common/text/encoding.h"
#include "common/text/unicode.h"

#include <string.h>

#define PAIR(bytes) ((Bytes){(const uint8_t *)(bytes), 2})
#define UTF16_LE_MARK PAIR("\xFF\xFE")
#define UTF16_BE_MARK PAIR("\xFE\xFF")

/* PowerShell and Notepad save scripts as UTF-16, with a byte-order mark. */
static void detect_encoding(StdinReader *reader) {
    if (reader->encoding != STDIN_UNKNOWN || reader->unread.size < 2) return;
    Bytes start = PAIR(reader->unread.data);
    reader->encoding = bytes_equal(start, UTF16_LE_MARK)   ? STDIN_UTF16_LE
                       : bytes_equal(start, UTF16_BE_MARK) ? STDIN_UTF16_BE
                                                           : STDIN_UTF8;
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

/* Returns the offset of the first code unit equal to `feed`, or the text's size if there is
 * none. */
static size_t find_end(Bytes text, Bytes feed) {
    for (size_t at = 0; at + feed.size <= text.size; at += feed.size)
        if (text.data[at] == feed.data[0] && memcmp(text.data + at, feed.data, feed.size) == 0)
            return at;
    return text.size;
}

/* A line that cannot be converted is returned unchanged, for the parser to reject. */
static Bytes to_utf8(StdinReader *reader, Bytes line) {
    if (line_feed(reader).size == 1) return line;
    /* Each line is decoded alone, so each needs the byte-order mark in front of it. */
    Buffer marked = {0};
    buffer_append(&marked, reader->encoding == STDIN_UTF16_LE ? UTF16_LE_MARK : UTF16_BE_MARK);
    buffer_append(&marked, line);
    bool converted = encoding_decode(buffer_bytes(&marked), &reader->converted) == ENCODING_OK &&
                     !marked.failed && !reader->converted.failed;
    buffer_free(&marked);
    return converted ? buffer_bytes(&reader->converted) : line;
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
    } while (!reader->keeps_blank_lines && is_blank(*line));
    return LINE_READ;
}

LineResult stdin_reader_peek(StdinReader *reader, Bytes *line) {
    size_t taken = reader->taken;
    bool overflowed = reader->overflowed;
    LineResult result = stdin_reader_next(reader, line);
    reader->taken = taken;
    reader->overflowed = overflowed;
    return result;
}

bool stdin_reader_is_full(const StdinReader *reader) {
    return reader->unread.size - reader->taken > MAX_LINE;
}

void stdin_reader_free(StdinReader *reader) {
    buffer_free(&reader->unread);
    buffer_free(&reader->converted);
}

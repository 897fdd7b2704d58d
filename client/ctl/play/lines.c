#include "client/ctl/play/lines.h"

#include "client/core/system.h"
#include "common/text/unicode.h"

#include <string.h>

void lines_fill(Lines *lines) {
    buffer_drop_front(&lines->unread, lines->taken);
    lines->taken = 0;
    if (lines->unread.size > LONGEST_LINE) {
        buffer_clear(&lines->unread);
        lines->overflowed = true;
    }
    lines->ended = !system_read_input(&lines->unread) || lines->unread.failed;
}

static bool is_blank(Bytes line) {
    while (line.size > 0)
        if (!character_is_space(text_take(&line))) return false;
    return true;
}

LineResult lines_next(Lines *lines, Bytes *line) {
    do {
        *line = bytes_after(buffer_bytes(&lines->unread), lines->taken);
        const uint8_t *end = line->size > 0 ? memchr(line->data, '\n', line->size) : NULL;
        if (!end && !lines->ended) return LINE_NOT_YET;
        if (line->size == 0 && !lines->overflowed) return LINE_NO_MORE;
        if (end) line->size = (size_t)(end - line->data);
        lines->taken += line->size + (end != NULL);
        if (lines->overflowed || line->size > LONGEST_LINE) {
            lines->overflowed = false;
            return LINE_TOO_LONG;
        }
    } while (is_blank(*line));
    return LINE_READ;
}

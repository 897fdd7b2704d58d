#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { BLANK_BRAILLE = 0x2800 };

/* Normalising takes quadratic time on a run of combining marks, and no name is nearly this long. */
enum { MAX_FOLDED = 512 };

bool character_is_space(int32_t character) {
    if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP;
}

static bool is_visible(int32_t character) {
    if (character_is_control(character) || character_is_space(character)) return false;
    const utf8proc_property_t *property = utf8proc_get_property(character);
    bool is_mark =
        property->category >= UTF8PROC_CATEGORY_MN && property->category <= UTF8PROC_CATEGORY_ME;
    bool is_reserved_blank = (character >= 0xE0000 && character <= 0xE0FFF) ||
                             (character >= 0xFFF0 && character <= 0xFFFC) || character == 0x2065;
    return !is_mark && !is_reserved_blank && !property->ignorable &&
           property->category != UTF8PROC_CATEGORY_CF && character != BLANK_BRAILLE;
}

bool text_is_utf8(Bytes text) {
    while (text.size > 0)
        if (utf8_next(&text) == INVALID_CHARACTER) return false;
    return true;
}

bool text_is_printable(Bytes text) {
    while (text.size > 0)
        if (character_is_control(utf8_next(&text))) return false;
    return true;
}

bool text_is_visible(Bytes text) {
    while (text.size > 0)
        if (is_visible(utf8_next(&text))) return true;
    return false;
}

size_t text_length(Bytes text) {
    size_t length = 0;
    for (; text.size > 0; length++) utf8_next(&text);
    return length;
}

void text_clean_line(Buffer *out, Bytes text) {
    size_t start = out->size;
    bool after_space = false;
    while (text.size > 0) {
        int32_t character = utf8_next(&text);
        bool is_space = character_is_space(character) || character == BLANK_BRAILLE;
        if (!is_space) {
            if (after_space && out->size > start) buffer_append_byte(out, ' ');
            utf8_append(out, character_printable(character));
        }
        after_space = is_space;
    }
}

/* Most keys and names pass this test, which is far cheaper than folding them. */
static bool is_folded_ascii(Bytes text) {
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = text.data[i];
        if (c <= ' ' || c > '~' || (c >= 'A' && c <= 'Z')) return false;
    }
    return true;
}

void text_fold(Buffer *out, Bytes text) {
    if (is_folded_ascii(text)) {
        buffer_append(out, text);
        return;
    }
    Buffer valid = {0};
    text_clean_line(&valid, text);
    if (valid.size > MAX_FOLDED) {
        buffer_append(out, buffer_bytes(&valid));
    } else {
        utf8proc_uint8_t *folded = utf8proc_NFKC_Casefold((const uint8_t *)buffer_text(&valid));
        text_clean_line(out, bytes_of_text((const char *)folded));
        if (!folded) out->failed = true;
        free(folded);
    }
    if (valid.failed) out->failed = true;
    buffer_free(&valid);
}

bool text_matches(const char *text, const char *folded) {
    if (strcmp(text, folded) == 0) return true;
    if (is_folded_ascii(bytes_of_text(text))) return false;
    Buffer form = {0};
    text_fold(&form, bytes_of_text(text));
    bool same = !form.failed && strcmp(buffer_text(&form), folded) == 0;
    buffer_free(&form);
    return same;
}

void text_copy_folded(char *out, size_t capacity, Bytes text) {
    Buffer folded = {0};
    text_fold(&folded, text);
    text_copy(out, capacity, buffer_text(&folded));
    buffer_free(&folded);
}

size_t text_grapheme_size(Bytes text) {
    if (text.size == 0) return 0;
    Bytes rest = text;
    int32_t previous = utf8_next(&rest), state = 0;
    while (rest.size > 0) {
        Bytes after = rest;
        int32_t next = utf8_next(&after);
        if (utf8proc_grapheme_break_stateful(previous, next, &state)) break;
        previous = next;
        rest = after;
    }
    return text.size - rest.size;
}

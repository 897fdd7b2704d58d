#include "common/text/csv.h"

#include "common/text/unicode.h"

#include <string.h>

static bool has_digit(const char *text) {
    return strpbrk(text, "0123456789") != NULL;
}

/* Spreadsheets read even quoted text as a formula, number, date or truth value. They leave alone
 * only text that begins with a letter, and not all of that: "May 5" is a date. */
static bool looks_like_a_value(const char *text) {
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(text));
    const char *plain = buffer_text(&folded);
    bool begins_with_letter = (*plain >= 'a' && *plain <= 'z') || (uint8_t)*plain >= 0xC3;
    bool looks_like = !begins_with_letter || !strcmp(plain, "true") || !strcmp(plain, "false");
    for (size_t i = 0; i < COUNT_OF(months); i++)
        looks_like |= strncmp(plain, months[i], 3) == 0 && has_digit(plain);
    buffer_free(&folded);
    return looks_like;
}

void csv_write_text(const char *text, Buffer *out) {
    buffer_append_text(out, looks_like_a_value(text) ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"') buffer_append_byte(out, '"');
        buffer_append_byte(out, (uint8_t)*text);
        /* A spreadsheet that splits at semicolons starts a new cell here, despite the quotes. */
        if (*text == ';' && strpbrk(text, "=+-@")) buffer_append_byte(out, '\'');
    }
    buffer_append_byte(out, '"');
}

void csv_unquote(Buffer *text) {
    uint8_t *bytes = text->data;
    if (text->size < 2 || bytes[0] != '"' || bytes[text->size - 1] != '"') return;
    size_t end = text->size - 1, size = 0;
    for (size_t i = 1; i < end; i++)
        if (bytes[i] == '"' && (++i == end || bytes[i] != '"')) return;
    for (size_t i = 1; i < end; i++) {
        if (bytes[i] == '"') i++;
        bytes[size++] = bytes[i];
    }
    buffer_truncate(text, size);
}

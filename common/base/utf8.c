#include "common/base/utf8.h"

#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD };

int32_t utf8_next(Bytes *text) {
    if (text->size > 1 && text->data[0] < 0x80) {
        text->size--;
        return *text->data++;
    }
    utf8proc_int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate(text->data, (utf8proc_ssize_t)text->size, &character);
    *text = bytes_after(*text, size > 0 ? (size_t)size : 1);
    return size > 0 ? character : INVALID_CHARACTER;
}

void utf8_append(Buffer *out, int32_t character) {
    uint8_t encoded[4];
    buffer_append(out, (Bytes){encoded, (size_t)utf8proc_encode_char(character, encoded)});
}

bool character_is_control(int32_t character) {
    /* The ranges are fixed here, because the protocol must not change with the Unicode tables. */
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

int32_t character_printable(int32_t character) {
    return character_is_control(character) ? REPLACEMENT : character;
}

void text_copy(char *out, size_t capacity, const char *text) {
    size_t used = 0;
    /* Printable ASCII needs no decoding. */
    while (text && *text >= ' ' && *text <= '~' && used + 1 < capacity) out[used++] = *text++;
    for (Bytes rest = bytes_of_text(text); rest.size > 0;) {
        uint8_t encoded[4];
        size_t size = (size_t)utf8proc_encode_char(character_printable(utf8_next(&rest)), encoded);
        if (used + size >= capacity) break;
        memcpy(out + used, encoded, size);
        used += size;
    }
    out[used] = 0;
}

#include "common/text/encoding.h"

#include "common/base/utf8.h"

#include <string.h>

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_COUNT = 0x400 };

static bool starts_with(Bytes bytes, const char *prefix) {
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

/* Removes a unit of UTF-16 from the text, and returns it. */
static int32_t next_unit(Bytes *text, bool is_big_endian) {
    if (text->size < 2) return INVALID_CHARACTER;
    int32_t unit = text->data[!is_big_endian] << 8 | text->data[is_big_endian];
    *text = bytes_after(*text, 2);
    return unit;
}

static bool is_surrogate(int32_t unit, int32_t first) {
    return unit >= first && unit < first + SURROGATE_COUNT;
}

/* Converts what follows the byte-order mark, as far as the first invalid unit. iconv is not used,
 * because its tables would add 100 kB to the web client's download. */
static bool convert_utf16(Bytes file, Buffer *out) {
    bool is_big_endian = file.data[0] == 0xFE;
    for (Bytes rest = bytes_after(file, 2); rest.size > 0;) {
        int32_t character = next_unit(&rest, is_big_endian);
        if (character == INVALID_CHARACTER || is_surrogate(character, LOW_SURROGATE)) return false;
        if (is_surrogate(character, HIGH_SURROGATE)) {
            int32_t low = next_unit(&rest, is_big_endian);
            if (!is_surrogate(low, LOW_SURROGATE)) return false;
            character =
                0x10000 + (character - HIGH_SURROGATE) * SURROGATE_COUNT + (low - LOW_SURROGATE);
        }
        utf8_append(out, character);
    }
    return true;
}

bool encoding_is_unsupported(Bytes text) {
    return text.size >= 4 && memchr(text.data, 0, 2) && memcmp(text.data, "\0\0\0\0", 4) != 0;
}

EncodingResult encoding_decode(Bytes file, Buffer *out) {
    buffer_clear(out);
    bool is_valid = true;
    if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF"))
        is_valid = convert_utf16(file, out);
    else
        buffer_append(out, file);
    if (encoding_is_unsupported(buffer_bytes(out))) {
        buffer_truncate(out, 0);
        return ENCODING_UNSUPPORTED;
    }
    Bytes rest = buffer_bytes(out);
    while (starts_with(rest, "\uFEFF")) rest = bytes_after(rest, strlen("\uFEFF"));
    size_t marks = out->size - rest.size;
    for (Bytes next = rest; next.size > 0 && utf8_next(&next) != INVALID_CHARACTER;) rest = next;
    buffer_truncate(out, out->size - rest.size);
    buffer_drop_front(out, marks);
    return is_valid && rest.size == 0 ? ENCODING_OK : ENCODING_INVALID;
}

#include "common/text/encoding.h"

#include "common/base/utf8.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(Bytes bytes, const char *prefix) {
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

/* Converts as far as the first invalid unit. iconv takes the byte order from the mark. */
static bool convert_utf16(Bytes file, Buffer *out) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) return false;
    size_t space = file.size / 2 * 3; /* two bytes of UTF-16 make at most three of UTF-8 */
    char *text = malloc(space), *from = (char *)file.data, *to = text;
    bool is_valid = text && iconv(converter, &from, &file.size, &to, &space) != (size_t)-1;
    if (text) buffer_append(out, (Bytes){(const uint8_t *)text, (size_t)(to - text)});
    out->failed |= !text;
    free(text);
    iconv_close(converter);
    return is_valid;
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

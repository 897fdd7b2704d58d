#include "common/text/encoding.h"

#include "common/text/unicode.h"

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATES_END = 0xE000,
    LAST_CHARACTER = 0x10FFFF,
};

typedef struct {
    size_t unit_size;
    bool big_endian;
} Encoding;

static uint32_t take_unit(Bytes *file, Encoding encoding) {
    uint32_t unit = file->size < encoding.unit_size ? UINT32_MAX : 0;
    for (size_t i = 0; i < encoding.unit_size && i < file->size; i++)
        unit |= (uint32_t)file->data[i]
                << 8 * (encoding.big_endian ? encoding.unit_size - 1 - i : i);
    *file = bytes_after(*file, encoding.unit_size);
    return unit;
}

/* Our files begin with a mark or an ASCII character, and either one shows the encoding. */
static Encoding detect(Bytes file) {
    static const Encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        Bytes rest = file;
        uint32_t first = take_unit(&rest, wide[i]);
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) return wide[i];
    }
    return (Encoding){1, false};
}

static int32_t take_character(Bytes *file, Encoding encoding) {
    if (encoding.unit_size == 1) return utf8_next(file);
    uint32_t unit = take_unit(file, encoding);
    if (unit > LAST_CHARACTER) return INVALID_CHARACTER;
    if (unit < HIGH_SURROGATES || unit >= SURROGATES_END) return (int32_t)unit;
    uint32_t low = take_unit(file, encoding);
    if (unit >= LOW_SURROGATES || low < LOW_SURROGATES || low >= SURROGATES_END)
        return INVALID_CHARACTER;
    return (int32_t)(0x10000 + ((unit - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES));
}

bool encoding_to_utf8(Bytes file, Buffer *out) {
    Encoding encoding = detect(file);
    size_t start = out->size;
    while (file.size > 0) {
        int32_t character = take_character(&file, encoding);
        if (character == INVALID_CHARACTER) return false;
        if (character != BYTE_ORDER_MARK || out->size > start) utf8_append(out, character);
    }
    return true;
}

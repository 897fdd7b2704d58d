#include "common/text/text_reader.h"

#include <errno.h>
#include <string.h>

enum { BLOCK_SIZE = 16 << 10, PADDING = 2 };

/* Each block after the first is decoded as a file that begins with its encoding's mark and with
 * PADDING spaces, so that its own first bytes are not taken for a mark. */
static Bytes block_prefix(const TextReader *reader) {
    if (reader->encoding == READER_UTF8) return bytes_of_text("  ");
    return (Bytes){(const uint8_t *)(reader->encoding == READER_UTF16_LE ? "\xFF\xFE \0 \0"
                                                                         : "\xFE\xFF\0 \0 "),
                   2 + 2 * PADDING};
}

/* Returns how many bytes at the end of a whole block may belong to an unfinished character. */
static size_t unfinished_size(const TextReader *reader, const uint8_t *end) {
    if (reader->encoding != READER_UTF8) {
        uint8_t high_byte = end[reader->encoding == READER_UTF16_LE ? -1 : -2];
        return (high_byte & 0xFC) == 0xD8 ? 2 : 0;
    }
    for (size_t size = 1; size < sizeof reader->held; size++)
        if (*(end - size) >= 0xC0) return size;
    return 0;
}

void text_reader_read(TextReader *reader, Buffer *out) {
    if (reader->has_ended) return;
    bool is_first = reader->size == 0;
    uint8_t block[BLOCK_SIZE];
    size_t size = fread(block, 1, sizeof block, reader->file);
    if (ferror(reader->file)) reader->error = errno;
    reader->size += size;
    reader->has_ended = size < sizeof block || reader->size > reader->max_size;
    if (reader->result != ENCODING_OK) return;
    if (is_first && size >= 2 && memcmp(block, "\xFF\xFE", 2) == 0)
        reader->encoding = READER_UTF16_LE;
    if (is_first && size >= 2 && memcmp(block, "\xFE\xFF", 2) == 0)
        reader->encoding = READER_UTF16_BE;

    Buffer encoded = {0}, text = {0};
    if (!is_first) buffer_append(&encoded, block_prefix(reader));
    buffer_append(&encoded, (Bytes){reader->held, reader->held_size});
    reader->held_size = reader->has_ended ? 0 : unfinished_size(reader, block + size);
    buffer_append(&encoded, (Bytes){block, size - reader->held_size});
    memcpy(reader->held, block + size - reader->held_size, reader->held_size);
    reader->result = encoding_decode(buffer_bytes(&encoded), &text);
    buffer_append(out, bytes_after(buffer_bytes(&text), is_first ? 0 : PADDING));
    out->failed |= encoded.failed || text.failed;
    buffer_free(&encoded);
    buffer_free(&text);
}

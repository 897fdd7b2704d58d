#include "server/web/gzip.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

/* zlib takes 16 more than the window's bits to mean gzip's header and trailer. */
enum { GZIP_WINDOW_BITS = MAX_WBITS + 16, MEMORY_LEVEL = 8, HEADER_SIZE = 10, TRAILER_SIZE = 8 };

struct GzipReader {
    Bytes gzipped;
    size_t plain_size;
    uint8_t *plain; /* is NULL, and `stream` is unused, until the first read */
    z_stream stream;
};

void gzip_compress(Bytes plain, Buffer *out) {
    uint8_t *space = malloc(plain.size + 1);
    z_stream stream = {.next_in = plain.data,
                       .avail_in = (uInt)plain.size,
                       .next_out = space,
                       .avail_out = (uInt)plain.size};
    if (space && deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                              MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK) {
        if (deflate(&stream, Z_FINISH) == Z_STREAM_END)
            buffer_append(out, (Bytes){space, stream.total_out});
        deflateEnd(&stream);
    }
    free(space);
}

static uint32_t read_little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

bool gzip_is_of(Bytes gzipped, Bytes plain) {
    if (gzipped.size < HEADER_SIZE + TRAILER_SIZE) return false;
    const uint8_t *trailer = gzipped.data + gzipped.size - TRAILER_SIZE;
    return read_little_endian(trailer) == crc32(0, plain.data, (uInt)plain.size) &&
           read_little_endian(trailer + 4) == plain.size;
}

GzipReader *gzip_reader_create(Bytes gzipped, size_t plain_size) {
    GzipReader *reader = malloc(sizeof *reader);
    if (reader) *reader = (GzipReader){gzipped, .plain_size = plain_size};
    return reader;
}

void gzip_reader_destroy(GzipReader *reader) {
    gzip_reader_reset(reader);
    free(reader);
}

void gzip_reader_reset(GzipReader *reader) {
    if (!reader || !reader->plain) return;
    inflateEnd(&reader->stream);
    free(reader->plain);
    reader->plain = NULL;
}

static bool begin_reading(GzipReader *reader) {
    uint8_t *plain = malloc(reader->plain_size + 1);
    reader->stream = (z_stream){
        .next_in = reader->gzipped.data, .avail_in = (uInt)reader->gzipped.size, .next_out = plain};
    if (plain && inflateInit2(&reader->stream, GZIP_WINDOW_BITS) == Z_OK)
        reader->plain = plain;
    else
        free(plain);
    return reader->plain != NULL;
}

Bytes gzip_read(GzipReader *reader, size_t size) {
    if (!reader->plain && !begin_reading(reader)) return (Bytes){0};
    z_stream *stream = &reader->stream;
    if (size > reader->plain_size) size = reader->plain_size;
    if (size > stream->total_out) {
        stream->avail_out = (uInt)(size - stream->total_out);
        int result = inflate(stream, Z_NO_FLUSH);
        if (result != Z_OK && result != Z_STREAM_END) {
            gzip_reader_reset(reader);
            return (Bytes){0};
        }
    }
    return (Bytes){reader->plain, stream->total_out};
}

bool gzip_inflate(Bytes gzipped, size_t max_size, Buffer *plain) {
    if (gzipped.size < HEADER_SIZE + TRAILER_SIZE) return false;
    size_t size = read_little_endian(gzipped.data + gzipped.size - 4);
    if (size == 0 || size > max_size) return false;
    GzipReader reader = {gzipped, .plain_size = size};
    buffer_append(plain, gzip_read(&reader, size));
    gzip_reader_reset(&reader);
    return gzip_is_of(gzipped, buffer_bytes(plain));
}

/* The gzip format, with zlib. The caller owns the buffers and the readers. */
#pragma once

#include "common/base/buffer.h"

/* Appends the gzipped bytes, or nothing if they would be no smaller. */
void gzip_compress(Bytes plain, Buffer *out);

/* Whether the checksum and the size at the end of `gzipped` are those of `plain`. */
bool gzip_is_of(Bytes gzipped, Bytes plain);

typedef struct GzipReader GzipReader;

/* Borrows the bytes. Returns NULL when memory has run out. */
GzipReader *gzip_reader_create(Bytes gzipped);
void gzip_reader_destroy(GzipReader *reader);

/* Writes the next plain bytes and returns their number, which is 0 at the end or after an error. */
size_t gzip_read(GzipReader *reader, uint8_t *out, size_t capacity);

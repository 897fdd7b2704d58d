/* The gzip format, with zlib. The caller owns the buffers and the readers. */
#pragma once

#include "common/base/buffer.h"

/* Appends the gzipped bytes, or nothing if they would be no smaller. */
void gzip_compress(Bytes plain, Buffer *out);

/* Whether the checksum and the size at the end of `gzipped` are those of `plain`. */
bool gzip_is_of(Bytes gzipped, Bytes plain);

/* Fills an empty buffer. Returns false if the bytes are damaged, or hold nothing or more than
 * `max_size`. */
bool gzip_inflate(Bytes gzipped, size_t max_size, Buffer *plain);

/* Inflates only as far as it has been read, and keeps the result for all later reads. */
typedef struct GzipReader GzipReader;

/* Borrows the bytes. Returns NULL when memory has run out. */
GzipReader *gzip_reader_create(Bytes gzipped, size_t plain_size);
void gzip_reader_destroy(GzipReader *reader);

/* Frees what has been inflated. A later read inflates it again. The reader may be NULL. */
void gzip_reader_reset(GzipReader *reader);

/* Returns at least the first `size` plain bytes, or fewer at the end or after an error. They are
 * valid until the next call. */
Bytes gzip_read(GzipReader *reader, size_t size);

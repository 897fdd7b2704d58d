/* A stream either reads or writes, through the same calls, so one function describes a format for
 * both. Every value is held to its range in both directions. After the first fault `failed` is
 * set and reads give the least value, so one check at the end is enough.
 * The stream borrows its bytes or its buffer; text and bytes that were read point into the input.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/math/vector.h"

typedef struct {
    Buffer *output; /* NULL when reading */
    Bytes input;    /* what is still unread */
    bool failed;
} Stream;

Stream stream_reader(Bytes input);
Stream stream_writer(Buffer *output);
bool stream_ok(const Stream *stream);

/* Fails the stream unless a condition between its values holds. */
void stream_require(Stream *stream, bool condition);

void stream_uint(Stream *stream, uint32_t *value, uint32_t min, uint32_t max);
void stream_flag(Stream *stream, bool *value);
void stream_bytes(Stream *stream, Bytes *value, size_t max);
void stream_text(Stream *stream, const char **value, size_t max);

/* Only for a writer: turns what it has written from `start` on into what stream_bytes reads. */
void stream_insert_length(Stream *stream, size_t start, size_t max);

/* Eight bytes of IEEE 754, the least significant first. -0 is written as 0. */
void stream_real(Stream *stream, double *value, double min, double max);

/* One byte that says which of at most seven reals are not 0, and those. Each is within ±`max`. */
void stream_reals(Stream *stream, double *const *values, size_t count, double max);
void stream_vector(Stream *stream, Vec3 *value, double max);
void stream_vector_pair(Stream *stream, Vec3 *first, Vec3 *second, double max);

/* Seven to a byte, the first in the lowest bit. */
void stream_flags(Stream *stream, bool *values, size_t count);

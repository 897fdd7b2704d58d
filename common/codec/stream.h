/* Serialisation in both directions: a stream reads or writes through the same calls, so one
 * function describes a format. Every value is checked against its range. After the first error,
 * `failed` is set and reads return the minimum value, so one check at the end is enough. A stream
 * borrows its input or its buffer. Text and bytes that it reads point into the input. */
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
/* Two uints, the low half first. */
void stream_uint64_le(Stream *stream, uint64_t *value);
void stream_flag(Stream *stream, bool *value);
void stream_bytes(Stream *stream, Bytes *value, size_t max);
void stream_text(Stream *stream, const char **value, size_t max);

void stream_uint32(Stream *stream, uint32_t *value);
/* Takes and returns the value, so that it can have any integer or enum type. */
uint32_t stream_choice(Stream *stream, size_t value, uint32_t max);
/* These two copy what they read into the caller's array. */
void stream_chars(Stream *stream, char *chars, size_t capacity);
void stream_array(Stream *stream, uint8_t *array, size_t size);
/* This copies what it reads into the caller's buffer. */
void stream_buffer(Stream *stream, Buffer *buffer, size_t max);

/* For a writer: prefixes the bytes from `start` on with their length, as stream_bytes would. */
void stream_insert_length(Stream *stream, size_t start, size_t max);

/* Eight bytes of IEEE 754, the least significant first. -0 is written as 0. */
void stream_real(Stream *stream, double *value, double min, double max);

/* Up to seven reals within ±`max`: a byte that marks those that are not 0, and then those reals. */
void stream_reals(Stream *stream, double *const *values, size_t count, double max);
void stream_vector(Stream *stream, Vec3 *value, double max);
void stream_vector_pair(Stream *stream, Vec3 *first, Vec3 *second, double max);

/* Packs seven flags into each byte, the first in the lowest bit. */
void stream_flags(Stream *stream, bool *values, size_t count);

#include "common/codec/stream.h"

#include "common/text/unicode.h"

#include <string.h>

enum { MORE_FOLLOWS = 0x80, DIGIT_BITS = 7, MAX_VARINT_SIZE = 5 };

Stream stream_reader(Bytes input) {
    return (Stream){.input = input};
}

Stream stream_writer(Buffer *output) {
    return (Stream){.output = output};
}

bool stream_ok(const Stream *stream) {
    return !stream->failed && !(stream->output && stream->output->failed);
}

void stream_require(Stream *stream, bool condition) {
    if (!condition) stream->failed = true;
}

static void write_varint(Buffer *output, uint32_t value) {
    for (; value >= MORE_FOLLOWS; value >>= DIGIT_BITS)
        buffer_append_byte(output, (uint8_t)(value | MORE_FOLLOWS));
    buffer_append_byte(output, (uint8_t)value);
}

static uint64_t read_varint(Stream *stream) {
    uint64_t value = 0;
    for (size_t i = 0; i < MAX_VARINT_SIZE && i < stream->input.size; i++) {
        uint8_t digit = stream->input.data[i];
        value |= (uint64_t)(digit % MORE_FOLLOWS) << (DIGIT_BITS * i);
        if (digit & MORE_FOLLOWS) continue;
        stream->input = (Bytes){stream->input.data + i + 1, stream->input.size - i - 1};
        return value;
    }
    stream->failed = true;
    return 0;
}

__attribute__((noinline)) static void stream_any_uint(Stream *stream, uint32_t *value, uint32_t min,
                                                      uint32_t max) {
    uint64_t number = stream->output ? *value : read_varint(stream);
    stream_require(stream, number >= min && number <= max);
    if (!stream->output) *value = stream->failed ? min : (uint32_t)number;
    if (stream->output && !stream->failed) write_varint(stream->output, *value);
}

/* Most numbers are valid and take one byte. That case is kept short enough to be inlined. */
inline void stream_uint(Stream *stream, uint32_t *value, uint32_t min, uint32_t max) {
    bool can_read = !stream->output && stream->input.size > 0;
    uint32_t number = can_read ? stream->input.data[0] : stream->output ? *value : MORE_FOLLOWS;
    if (stream->failed || number >= MORE_FOLLOWS || number < min || number > max) {
        stream_any_uint(stream, value, min, max);
    } else if (can_read) {
        *value = number;
        stream->input = (Bytes){stream->input.data + 1, stream->input.size - 1};
    } else {
        buffer_append_byte(stream->output, (uint8_t)number);
    }
}

void stream_insert_length(Stream *stream, size_t start, size_t max) {
    size_t size = stream->output->size - start;
    stream_require(stream, size <= max);
    uint8_t space[MAX_VARINT_SIZE + 1];
    Buffer length = BUFFER_IN(space);
    write_varint(&length, (uint32_t)size);
    if (stream_ok(stream)) buffer_insert(stream->output, start, buffer_bytes(&length));
    buffer_free(&length);
}

void stream_uint64_le(Stream *stream, uint64_t *value) {
    uint32_t low = (uint32_t)*value, high = (uint32_t)(*value >> 32);
    stream_uint(stream, &low, 0, UINT32_MAX);
    stream_uint(stream, &high, 0, UINT32_MAX);
    if (!stream->output) *value = (uint64_t)high << 32 | low;
}

void stream_flag(Stream *stream, bool *value) {
    uint32_t number = stream->output && *value;
    stream_uint(stream, &number, 0, 1);
    *value = number;
}

void stream_bytes(Stream *stream, Bytes *value, size_t max) {
    stream_require(stream, !stream->output || value->size <= max);
    uint32_t size = stream->output ? (uint32_t)value->size : 0;
    stream_uint(stream, &size, 0, (uint32_t)max);
    if (stream->output) {
        if (!stream->failed) buffer_append(stream->output, *value);
        return;
    }
    stream_require(stream, size <= stream->input.size);
    *value = (Bytes){stream->input.data, stream->failed ? 0 : size};
    stream->input = bytes_after(stream->input, size);
}

void stream_text(Stream *stream, const char **value, size_t max) {
    Bytes text = stream->output ? bytes_of_text(*value) : stream->input;
    if (!stream->output) {
        const uint8_t *end = text.size > 0 ? memchr(text.data, 0, text.size) : NULL;
        stream_require(stream, end != NULL);
        text.size = end ? (size_t)(end - text.data) : 0;
    }
    stream_require(stream, text.size <= max && text_is_printable(text));
    if (!stream->output) {
        *value = stream->failed ? "" : (const char *)text.data;
        stream->input = bytes_after(stream->input, text.size + 1);
    } else if (!stream->failed) {
        buffer_append(stream->output, text);
        buffer_append_byte(stream->output, 0);
    }
}

static double read_real(Stream *stream) {
    uint64_t bits = 0;
    stream_require(stream, stream->input.size >= sizeof bits);
    for (size_t i = 0; i < sizeof bits && !stream->failed; i++)
        bits |= (uint64_t)stream->input.data[i] << (8 * i);
    stream->input = bytes_after(stream->input, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void write_real(Buffer *output, double value) {
    uint64_t bits = 0;
    if (value != 0) memcpy(&bits, &value, sizeof bits);
    uint8_t bytes[sizeof bits];
    for (size_t i = 0; i < sizeof bits; i++) bytes[i] = (uint8_t)(bits >> (8 * i));
    buffer_append(output, (Bytes){bytes, sizeof bytes});
}

void stream_real(Stream *stream, double *value, double min, double max) {
    double number = stream->output ? *value : read_real(stream);
    stream_require(stream, number >= min && number <= max);
    if (!stream->output) *value = stream->failed ? min : number;
    if (stream->output && !stream->failed) write_real(stream->output, number);
}

void stream_reals(Stream *stream, double *const *values, size_t count, double max) {
    uint32_t mask = 0;
    for (size_t i = 0; i < count && stream->output; i++) mask |= (uint32_t)(*values[i] != 0) << i;
    stream_uint(stream, &mask, 0, (1U << count) - 1);
    for (size_t i = 0; i < count; i++) {
        if (mask >> i & 1)
            stream_real(stream, values[i], -max, max);
        else if (!stream->output)
            *values[i] = 0;
    }
}

void stream_vector(Stream *stream, Vec3 *value, double max) {
    stream_reals(stream, (double *[]){&value->x, &value->y, &value->z}, 3, max);
}

void stream_vector_pair(Stream *stream, Vec3 *first, Vec3 *second, double max) {
    double *const values[] = {&first->x, &first->y, &first->z, &second->x, &second->y, &second->z};
    stream_reals(stream, values, COUNT_OF(values), max);
}

void stream_flags(Stream *stream, bool *values, size_t count) {
    for (size_t first = 0; first < count; first += DIGIT_BITS) {
        size_t taken = count - first < DIGIT_BITS ? count - first : DIGIT_BITS;
        uint32_t mask = 0;
        for (size_t i = 0; i < taken && stream->output; i++)
            mask |= (uint32_t)values[first + i] << i;
        stream_uint(stream, &mask, 0, (1U << taken) - 1);
        for (size_t i = 0; i < taken; i++) values[first + i] = mask >> i & 1;
    }
}

void stream_uint32(Stream *stream, uint32_t *value) {
    stream_uint(stream, value, 0, UINT32_MAX);
}

uint32_t stream_choice(Stream *stream, size_t value, uint32_t max) {
    uint32_t choice = (uint32_t)value;
    stream_uint(stream, &choice, 0, max);
    return choice;
}

void stream_chars(Stream *stream, char *chars, size_t capacity) {
    const char *text = chars;
    stream_text(stream, &text, capacity - 1);
    if (!stream->output && stream_ok(stream)) text_copy(chars, capacity, text);
}

void stream_array(Stream *stream, uint8_t *array, size_t size) {
    Bytes bytes = {array, size};
    stream_bytes(stream, &bytes, size);
    stream_require(stream, bytes.size == size);
    if (!stream->output && stream_ok(stream)) memcpy(array, bytes.data, size);
}

void stream_buffer(Stream *stream, Buffer *buffer, size_t max) {
    Bytes bytes = buffer_bytes(buffer);
    stream_bytes(stream, &bytes, max);
    if (!stream->output) {
        buffer_clear(buffer);
        buffer_append(buffer, bytes);
    }
    stream_require(stream, !buffer->failed);
}

#include "common/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, text ? strlen(text) : 0};
}

Bytes bytes_after(Bytes bytes, size_t count) {
    if (count >= bytes.size) return (Bytes){0};
    return (Bytes){bytes.data + count, bytes.size - count};
}

bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

Buffer buffer_in(uint8_t *space, size_t capacity) {
    space[0] = 0;
    return (Buffer){space, .capacity = capacity, .is_borrowed = true};
}

static bool grow(Buffer *buffer, size_t extra) {
    if (extra > SIZE_MAX / 4 - buffer->size) buffer->failed = true;
    if (buffer->failed) return false;
    size_t needed = buffer->size + extra + 1;
    size_t capacity = buffer->capacity < 32 ? 64 : buffer->capacity * 2;
    if (capacity < needed) capacity = needed;
    uint8_t *data = realloc(buffer->is_borrowed ? NULL : buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    if (buffer->is_borrowed && buffer->data) memcpy(data, buffer->data, buffer->size + 1);
    buffer->is_borrowed = false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

/* Makes room for `extra` bytes and a terminating zero. */
static inline bool reserve(Buffer *buffer, size_t extra) {
    return (buffer->data && !buffer->failed && extra < buffer->capacity - buffer->size) ||
           grow(buffer, extra);
}

void buffer_append(Buffer *buffer, Bytes bytes) {
    if (bytes.size == 0 || !reserve(buffer, bytes.size)) return;
    memcpy(buffer->data + buffer->size, bytes.data, bytes.size);
    buffer->size += bytes.size;
    buffer->data[buffer->size] = 0;
}

void buffer_append_byte(Buffer *buffer, uint8_t byte) {
    if (!reserve(buffer, 1)) return;
    uint8_t *end = buffer->data + buffer->size++;
    end[0] = byte;
    end[1] = 0;
}

void buffer_insert(Buffer *buffer, size_t at, Bytes bytes) {
    if (bytes.size == 0 || !reserve(buffer, bytes.size)) return;
    memmove(buffer->data + at + bytes.size, buffer->data + at, buffer->size - at);
    memcpy(buffer->data + at, bytes.data, bytes.size);
    buffer->size += bytes.size;
    buffer->data[buffer->size] = 0;
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, bytes_of_text(text));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (size < 0 || !reserve(buffer, (size_t)size)) return;
    vsnprintf((char *)buffer->data + buffer->size, (size_t)size + 1, format, arguments);
    buffer->size += (size_t)size;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size >= buffer->size) return;
    buffer->size = size;
    buffer->data[size] = 0;
}

void buffer_drop_front(Buffer *buffer, size_t size) {
    Bytes rest = bytes_after(buffer_bytes(buffer), size);
    if (rest.size > 0) memmove(buffer->data, rest.data, rest.size);
    buffer_truncate(buffer, rest.size);
}

void buffer_clear(Buffer *buffer) {
    buffer_truncate(buffer, 0);
    buffer->failed = false;
}

void buffer_free(Buffer *buffer) {
    if (!buffer->is_borrowed) free(buffer->data);
    *buffer = (Buffer){0};
}

Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

bool list_grow(void *address_of_items, size_t *capacity, size_t count, size_t item_size) {
    if (count < *capacity) return true;
    size_t new_capacity = *capacity ? *capacity * 2 : 4;
    if (new_capacity > SIZE_MAX / item_size) return false;
    /* The caller's pointer is not a void pointer, so casting it would break strict aliasing. */
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    items = realloc(items, new_capacity * item_size);
    if (!items) return false;
    memcpy(address_of_items, &items, sizeof items);
    *capacity = new_capacity;
    return true;
}

void list_remove_at(void *items, size_t *count, size_t index, size_t item_size) {
    uint8_t *gap = (uint8_t *)items + index * item_size;
    *count -= 1;
    memmove(gap, gap + item_size, (*count - index) * item_size);
}

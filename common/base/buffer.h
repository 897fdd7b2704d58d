/* Byte strings and growable arrays. Bytes is a borrowed view. A Buffer owns its memory and starts
 * as all zeroes. A Buffer that cannot grow sets `failed` and ignores later writes, so one check
 * after a series of writes is enough. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef struct {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
    bool is_borrowed; /* `data` is not on the heap */
} Buffer;

/* An empty buffer that uses the array until it outgrows it, and so seldom allocates. It must not
 * outlive the array, and it is freed like any other. */
#define BUFFER_IN(array) buffer_in(array, sizeof(array))
Buffer buffer_in(uint8_t *space, size_t capacity);

Bytes bytes_of_text(const char *text);
Bytes bytes_after(Bytes bytes, size_t count);
bool bytes_equal(Bytes a, Bytes b);

void buffer_append(Buffer *buffer, Bytes bytes);
void buffer_append_byte(Buffer *buffer, uint8_t byte);
void buffer_insert(Buffer *buffer, size_t at, Bytes bytes);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_drop_front(Buffer *buffer, size_t size);
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

/* Both results stay valid until the buffer changes. The text is always zero-terminated. */
Bytes buffer_bytes(const Buffer *buffer);
const char *buffer_text(const Buffer *buffer);

/* Declares a growable array, which starts as all zeroes. Free it with free(list.items). */
#define LIST_OF(Type)                                                                              \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Appends an item. Returns false when memory has run out. */
#define LIST_PUSH(list, item)                                                                      \
    (list_grow(&(list).items, &(list).capacity, (list).count, sizeof(*(list).items))               \
         ? ((list).items[(list).count++] = (item), true)                                           \
         : false)

/* Removes an item and keeps the order of the rest. */
#define LIST_REMOVE(list, index)                                                                   \
    list_remove_at((list).items, &(list).count, (index), sizeof(*(list).items))

bool list_grow(void *address_of_items, size_t *capacity, size_t count, size_t item_size);
void list_remove_at(void *items, size_t *count, size_t index, size_t item_size);

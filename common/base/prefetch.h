/* Asks the CPU to begin loading memory that will soon be needed. With many clients, little of a
 * client's state is still in the cache when its turn comes. A short loop that prefetches for
 * several clients lets their loads overlap. Prefetching changes no result. */
#pragma once

#include <stddef.h>

enum { CACHE_LINE = 64 };

static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile(""); /* GCC removes the calls to a function that does nothing but prefetch. */
}

static inline void prefetch_bytes(const void *start, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        prefetch((const char *)start + offset);
    prefetch((const char *)start + size - 1);
}

/* Prefetches a struct's fields up to the given one, which is left out. */
#define PREFETCH_UP_TO(pointer, field)                                                             \
    prefetch_bytes(pointer, offsetof(__typeof__(*(pointer)), field))

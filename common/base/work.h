/* Counts the work that a simulation does, and stops it at a limit.
 *
 * The count is like a thread's CPU time, except that it is the same on every run and on every
 * machine. Each thread has its own. Code whose cost depends on a scene adds to it, with weights
 * that make one unit about a nanosecond on a PC.
 *
 * Once a limit is exceeded, that code gives up and returns wrong results, which whoever set the
 * limit must discard. Within the limit, or with none, counting changes no result. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The work of encoding or hashing one byte. */
enum { BYTE_WORK = 3 };

typedef struct {
    uint64_t count, stop_at;
} WorkCounter;

/* Use the functions below. They are inline because the innermost loops call them. */
extern _Thread_local WorkCounter work_counter;

/* Returns all the work that this thread has done. */
static inline uint64_t work_count(void) {
    return work_counter.count;
}

static inline void work_add(uint64_t units) {
    work_counter.count += units;
}

static inline bool work_is_over_limit(void) {
    return work_counter.count > work_counter.stop_at;
}

/* Allows this many more units. Limits do not nest. */
void work_begin_limit(uint32_t units);

/* Lifts the limit. Returns false if it was exceeded. */
bool work_end_limit(void);

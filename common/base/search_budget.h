/* How much work a search may do, and how its caller follows and stops it. A plain value. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t states, loads, bytes;
} SearchWork;

typedef struct {
    SearchWork limit; /* beyond any of the three, the search refuses with REASON_TOO_HARD */
    /* Called on the searching thread, every millisecond's work or so; may be NULL. Giving false
     * ends the search with REASON_CANCELLED. */
    bool (*should_continue)(void *context, const SearchWork *done);
    void *context;
} SearchBudget;

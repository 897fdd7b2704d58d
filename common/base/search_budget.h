/* Limits the work of a search, and lets its caller watch and cancel it. These are plain values. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t states, loads, bytes; /* `loads` counts the boat loads examined, a measure of time */
} SearchWork;

typedef struct {
    SearchWork limit; /* exceeding any of the three fails the search with REASON_TOO_HARD */
    /* Called on the searching thread about once a millisecond; may be NULL. Returning false ends
     * the search with REASON_CANCELLED. */
    bool (*should_continue)(void *context, const SearchWork *done);
    void *context;
} SearchBudget;

/* How much work a search may do, and how its caller follows and stops it. A plain value. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t states, loads, bytes;
} Work;

typedef struct {
    Work budget; /* beyond any of the three, the search refuses with REASON_TOO_HARD */
    /* Called on the searching thread, every millisecond's work or so; may be NULL. Giving false
     * ends the search with REASON_CANCELLED. */
    bool (*carry_on)(void *context, const Work *done);
    void *context;
} Effort;

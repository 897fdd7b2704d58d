/* What the bots of one load have counted between them. It starts as all zeroes, and owns its list.
 */
#pragma once

#include "common/base/buffer.h"

typedef struct {
    uint32_t connected; /* in their rooms at the end */
    double seconds_to_join;
    double snapshots_expected;
    uint64_t snapshots_received, refused, wins, reconnections;
    LIST_OF(double) latencies; /* seconds from each command to its answer */
} LoadStats;

/* Sorts the confirmations. */
void load_stats_print(LoadStats *stats, bool as_json);
void load_stats_free(LoadStats *stats);

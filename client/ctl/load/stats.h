/* The totals of all the bots in a load test. A LoadStats starts zeroed and owns its list. */
#pragma once

#include "common/base/buffer.h"

typedef struct {
    uint32_t connected; /* in their rooms at the end */
    double seconds_to_join;
    double snapshots_expected;
    uint64_t snapshots_received, refused, wins, reconnections;
    LIST_OF(double) latencies; /* seconds from each command to its answer */
} LoadStats;

/* Sorts `latencies` as a side effect. */
void load_stats_print(LoadStats *stats, bool as_json);
void load_stats_free(LoadStats *stats);

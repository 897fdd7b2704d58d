/* Counters and histograms for /metrics. They are plain values that start as all zeroes, and only
 * the event loop's thread uses them. */
#pragma once

#include "common/base/error.h"

enum { BUCKET_COUNT = 16 };

extern const uint64_t bucket_nanoseconds[BUCKET_COUNT]; /* each bucket's upper bound */

typedef struct {
    uint64_t in_bucket[BUCKET_COUNT]; /* not cumulative */
    uint64_t count, nanoseconds;
} Histogram;

typedef struct {
    Histogram tick_time, tick_lateness;
    uint64_t errors[REASON_COUNT];
} Metrics;

void histogram_add(Histogram *histogram, uint64_t nanoseconds);
void metrics_count_error(Metrics *metrics, const Error *error);

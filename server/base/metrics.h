/* What the server has counted since it started. Plain values, which start as all zeroes and belong
 * to the loop's thread. */
#pragma once

#include "common/base/error.h"

enum { BUCKET_COUNT = 16 };

extern const uint64_t bucket_nanoseconds[BUCKET_COUNT]; /* the longest that each takes */

typedef struct {
    uint64_t in_bucket[BUCKET_COUNT]; /* and in no earlier one */
    uint64_t count, nanoseconds;
} Histogram;

typedef struct {
    Histogram tick_time, tick_lateness;
    uint64_t errors[REASON_COUNT];
} Metrics;

void histogram_add(Histogram *histogram, uint64_t nanoseconds);
void metrics_count_error(Metrics *metrics, const Error *error);

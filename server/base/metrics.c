#include "server/base/metrics.h"

const uint64_t bucket_nanoseconds[BUCKET_COUNT] = {
    50000,   100000,   250000,   500000,   1000000,   1500000,   2000000,    3000000,
    5000000, 10000000, 20000000, 50000000, 100000000, 250000000, 1000000000, 5000000000};

void histogram_add(Histogram *histogram, uint64_t nanoseconds) {
    histogram->count++;
    histogram->nanoseconds += nanoseconds;
    size_t bucket = 0;
    while (bucket < BUCKET_COUNT && nanoseconds > bucket_nanoseconds[bucket]) bucket++;
    if (bucket < BUCKET_COUNT) histogram->in_bucket[bucket]++;
}

void metrics_count_error(Metrics *metrics, const Error *error) {
    for (Reason reason = 0; reason < REASON_COUNT; reason++)
        metrics->errors[reason] += error_is(error, reason);
}

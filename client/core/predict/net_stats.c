#include "client/core/predict/net_stats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_floats(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

double readings_correction(const Readings *readings, double share) {
    size_t count = readings->correction_count, rank = (size_t)ceil(share * (double)count);
    if (count == 0) return 0;
    float sorted[METER_SAMPLES];
    memcpy(sorted, readings->corrections, sizeof sorted);
    qsort(sorted, count, sizeof *sorted, compare_floats);
    return sorted[rank > 0 ? rank - 1 : 0];
}

void meter_count(Meter *meter, uint32_t lost) {
    const double kept = 1 - 1.0 / METER_SAMPLES;
    meter->arrived = meter->arrived * kept + 1;
    meter->lost = meter->lost * kept + lost;
    meter->readings.loss = meter->lost / (meter->lost + meter->arrived);
}

void meter_correct(Meter *meter, double metres) {
    Readings *readings = &meter->readings;
    readings->corrections_made++;
    if (readings->correction_count == METER_SAMPLES)
        memmove(readings->corrections, readings->corrections + 1,
                --readings->correction_count * sizeof *readings->corrections);
    readings->corrections[readings->correction_count++] = (float)metres;
}

void meter_traffic(Meter *meter, uint32_t total_in, uint32_t total_out, double now) {
    double seconds = now - meter->counted_at;
    if (seconds < 1) return;
    if (meter->counted_at > 0 && total_in >= meter->total_in && total_out >= meter->total_out) {
        meter->readings.bytes_in = (total_in - meter->total_in) / seconds;
        meter->readings.bytes_out = (total_out - meter->total_out) / seconds;
    }
    meter->counted_at = now;
    meter->total_in = total_in;
    meter->total_out = total_out;
}

#include "client/core/predict/net_stats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_floats(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

double net_stats_correction_percentile(const NetStats *stats, double fraction) {
    size_t count = stats->correction_count, rank = (size_t)ceil(fraction * (double)count);
    if (count == 0) return 0;
    float sorted[NET_STATS_SAMPLES];
    memcpy(sorted, stats->corrections, sizeof sorted);
    qsort(sorted, count, sizeof *sorted, compare_floats);
    return sorted[rank > 0 ? rank - 1 : 0];
}

void net_meter_add_packet(NetMeter *meter, uint32_t lost) {
    const double decay = 1 - 1.0 / NET_STATS_SAMPLES;
    meter->arrived = meter->arrived * decay + 1;
    meter->lost = meter->lost * decay + lost;
    meter->stats.loss = meter->lost / (meter->lost + meter->arrived);
}

void net_meter_add_correction(NetMeter *meter, double metres) {
    NetStats *stats = &meter->stats;
    stats->total_corrections++;
    if (stats->correction_count == NET_STATS_SAMPLES)
        memmove(stats->corrections, stats->corrections + 1,
                --stats->correction_count * sizeof *stats->corrections);
    stats->corrections[stats->correction_count++] = (float)metres;
}

void net_meter_update_traffic(NetMeter *meter, uint32_t total_in, uint32_t total_out, double now) {
    double seconds = now - meter->counted_at;
    if (seconds < 1) return;
    if (meter->counted_at > 0 && total_in >= meter->total_in && total_out >= meter->total_out) {
        meter->stats.bytes_in = (total_in - meter->total_in) / seconds;
        meter->stats.bytes_out = (total_out - meter->total_out) / seconds;
    }
    meter->counted_at = now;
    meter->total_in = total_in;
    meter->total_out = total_out;
}

/* Measures the quality of the connection, for display. A NetMeter starts zeroed and owns no memory.
 * Times are the caller's, in seconds. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { NET_STATS_SAMPLES = 250 };

typedef struct {
    double round_trip, jitter;  /* seconds */
    double loss;                /* of snapshots and pings, from 0 to 1 */
    double bytes_in, bytes_out; /* of UDP payload, per second */
    double lead;  /* seconds by which the player's mover is drawn ahead of the newest snapshot */
    double delay; /* seconds by which the other poses are drawn behind it */
    /* How many metres each recent snapshot moved the player's mover, oldest first. */
    float corrections[NET_STATS_SAMPLES];
    size_t correction_count;
    size_t total_corrections; /* including those that the array no longer holds */
} NetStats;

/* Returns the correction that this fraction of them, from 0 to 1, does not exceed. */
double net_stats_correction_percentile(const NetStats *stats, double fraction);

typedef struct {
    NetStats stats;
    double arrived, lost;         /* counts that decay, so that old packets matter less */
    double counted_at;            /* when the traffic was last computed */
    uint32_t total_in, total_out; /* at that time */
} NetMeter;

/* Records that one packet arrived, and that `lost` packets before it did not. */
void net_meter_add_packet(NetMeter *meter, uint32_t lost);
void net_meter_add_correction(NetMeter *meter, double metres);

/* The totals belong to one connection, so they may wrap or start again from 0. */
void net_meter_update_traffic(NetMeter *meter, uint32_t total_in, uint32_t total_out, double now);

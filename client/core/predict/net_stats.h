/* How the connection is doing, for people to look at. It starts as all zeroes and owns nothing.
 * Times are the caller's, in seconds. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { NET_STATS_SAMPLES = 250 };

typedef struct {
    double round_trip, jitter;  /* seconds */
    double loss;                /* of snapshots and pings, from 0 to 1 */
    double bytes_in, bytes_out; /* of UDP payload, each second */
    double lead;  /* how far the own mover is drawn ahead of the newest snapshot, in seconds */
    double delay; /* how far the others are drawn behind it */
    /* How far each of the latest snapshots moved the own mover, in metres; the oldest first. */
    float corrections[NET_STATS_SAMPLES];
    size_t correction_count;
    size_t total_corrections; /* in all */
} NetStats;

/* The correction that this share of them, from 0 to 1, does not exceed. */
double net_stats_correction_percentile(const NetStats *stats, double fraction);

typedef struct {
    NetStats stats;
    double arrived, lost;         /* counts that fade, so that old ones matter less */
    double counted_at;            /* when the traffic was last worked out */
    uint32_t total_in, total_out; /* at that time */
} NetMeter;

/* One message came, and this many before it did not. */
void net_meter_add_packet(NetMeter *meter, uint32_t lost);
void net_meter_add_correction(NetMeter *meter, double metres);

/* The totals are a link's own, so they may wrap or start again. */
void net_meter_update_traffic(NetMeter *meter, uint32_t total_in, uint32_t total_out, double now);

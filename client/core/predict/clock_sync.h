/* Clock synchronisation. It maps local time to two of the server's ticks: the input tick, which is
 * far enough ahead for an input to arrive in time, and the render tick, which is far enough behind
 * for the snapshots on both sides of it to have arrived.
 *
 * Each sample is a server tick minus the local time in ticks. The slowest messages of the last few
 * seconds, in each direction, set the two offsets. A ClockSync starts zeroed and owns no memory.
 * `now` is the caller's time in seconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CLOCK_BUCKETS = 4 };

/* The minimum and maximum of the samples of the last few seconds. */
typedef struct {
    double min[CLOCK_BUCKETS], max[CLOCK_BUCKETS];
    double bucket_started_at;
    unsigned bucket_count;
} MinMaxWindow;

/* An offset that slews towards its target, so that time neither jumps nor runs backwards. */
typedef struct {
    double offset, target;
    bool is_set;
} SmoothedOffset;

typedef struct {
    double rate; /* ticks per second */
    MinMaxWindow upstream, downstream;
    SmoothedOffset input, render;
    double round_trip, jitter;     /* in seconds; the round trip is 0 until it is known */
    double loss_margin_until;      /* until then, both offsets allow for more losses */
    double updated_at, frame_time; /* the last update, and the longest recent gap between two */
} ClockSync;

/* Call this when a game starts or resumes. It keeps the round trip and the jitter. */
void clock_sync_restart(ClockSync *clock, double rate, uint32_t tick, double now);

/* Records that a message which the server sent at `tick` has just arrived. */
void clock_sync_add_downstream(ClockSync *clock, uint32_t tick, double now);

/* Records that a message sent at `sent_at` reached the server when its game was at `tick`. */
void clock_sync_add_upstream(ClockSync *clock, double sent_at, uint32_t tick, double now);

void clock_sync_add_round_trip(ClockSync *clock, double seconds);
void clock_sync_on_loss(ClockSync *clock, double now);

/* Slews both offsets. `has_snapshots` delays the render tick enough to interpolate. */
void clock_sync_update(ClockSync *clock, bool has_snapshots, double now);

double clock_sync_render_tick(const ClockSync *clock, double now);

/* These need `input.is_set`. An input that is sent now for a tick before the earliest cannot arrive
 * in time. */
double clock_sync_input_tick(const ClockSync *clock, double now);
double clock_sync_earliest_input_tick(const ClockSync *clock, double now);

/* Tells, from the program's own clock, which of the server's ticks to draw and which to steer.
 * It starts as all zeroes and owns nothing. `now` is the caller's time in seconds.
 *
 * Each sample is the server's tick minus this program's time, in ticks. The latest that messages
 * have lately been, in each direction, sets how far behind to draw and how far ahead to steer. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CLOCK_BUCKETS = 4 };

/* The extremes of the last few seconds' samples. */
typedef struct {
    double min[CLOCK_BUCKETS], max[CLOCK_BUCKETS];
    double bucket_started_at;
    unsigned bucket_count;
} MinMaxWindow;

/* An offset that eases towards its goal, so that time neither jumps nor runs backwards. */
typedef struct {
    double offset, target;
    bool is_set;
} SmoothedOffset;

typedef struct {
    double rate; /* ticks a second */
    MinMaxWindow upstream, downstream;
    SmoothedOffset input, render;
    double round_trip, jitter;     /* in seconds; the round trip is 0 until it is known */
    double loss_margin_until;      /* after a loss, it leaves room for more */
    double updated_at, frame_time; /* `frame_time` is how long lately passes between two calls */
} ClockSync;

/* For a game that has begun or resumed. It keeps what it knows of the path. */
void clock_sync_restart(ClockSync *clock, double rate, uint32_t tick, double now);

/* Something that the server sent at `tick` has just arrived. */
void clock_sync_add_downstream(ClockSync *clock, uint32_t tick, double now);

/* Something sent at `sent_at` reached the server when its game had stepped `tick`. */
void clock_sync_add_upstream(ClockSync *clock, double sent_at, uint32_t tick, double now);

void clock_sync_add_round_trip(ClockSync *clock, double seconds);
void clock_sync_on_loss(ClockSync *clock, double now);

/* `has_snapshots` leaves room to draw between two of them. */
void clock_sync_update(ClockSync *clock, bool has_snapshots, double now);

double clock_sync_render_tick(const ClockSync *clock, double now);

/* These need `input.is_set`. No input for a tick before the earliest could arrive in time. */
double clock_sync_input_tick(const ClockSync *clock, double now);
double clock_sync_earliest_input_tick(const ClockSync *clock, double now);

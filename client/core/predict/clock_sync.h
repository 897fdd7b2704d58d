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
    double least[CLOCK_BUCKETS], most[CLOCK_BUCKETS];
    double bucket_began;
    unsigned buckets_begun;
} Spread;

/* An offset that eases towards its goal, so that time neither jumps nor runs backwards. */
typedef struct {
    double offset, goal;
    bool is_set;
} Hand;

typedef struct {
    double rate; /* ticks a second */
    Spread up, down;
    Hand steered, drawn;
    double round_trip, jitter; /* in seconds; the round trip is 0 until it is known */
    double wary_until;         /* after a loss, it leaves room for more */
    double advanced_at, frame; /* `frame` is how long lately passes between two calls */
} PathClock;

/* For a game that has begun or resumed. It keeps what it knows of the path. */
void path_clock_restart(PathClock *clock, double rate, uint32_t tick, double now);

/* Something that the server sent at `tick` has just arrived. */
void path_clock_hear(PathClock *clock, uint32_t tick, double now);

/* Something sent at `sent_at` reached the server when its game had stepped `tick`. */
void path_clock_echo(PathClock *clock, double sent_at, uint32_t tick, double now);

void path_clock_time_trip(PathClock *clock, double seconds);
void path_clock_note_loss(PathClock *clock, double now);

/* `has_snapshots` leaves room to draw between two of them. */
void path_clock_advance(PathClock *clock, bool has_snapshots, double now);

double path_clock_drawn(const PathClock *clock, double now);

/* These need `steered.is_set`. No input for a tick before the earliest could arrive in time. */
double path_clock_steered(const PathClock *clock, double now);
double path_clock_earliest(const PathClock *clock, double now);

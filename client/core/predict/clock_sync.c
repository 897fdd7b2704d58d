#include "client/core/predict/clock_sync.h"

#include "common/math/scalar.h"
#include "protocol/protocol.h"

static const double BUCKET_SECONDS = 0.75, LOSS_MARGIN_SECONDS = 20, MAX_FRAME = 0.1;

/* These are in ticks. */
static const double MAX_JITTER = 25, LOSS_MARGIN = 2 * TICKS_PER_SNAPSHOT, JUMP_THRESHOLD = 25;
static const double MAX_SURPLUS = 1;

/* These are fractions of real time. Too little margin causes a visible hitch, so it is made up
 * quickly. Too much only adds a little delay. */
static const double FAST_SLEW = 0.2, SLOW_SLEW = 0.02;

static void window_add(MinMaxWindow *window, double sample, double now) {
    bool is_first = window->bucket_count == 0;
    if (is_first || now - window->bucket_started_at >= BUCKET_SECONDS) {
        window->bucket_started_at = now;
        unsigned started = window->bucket_count++ % CLOCK_BUCKETS;
        for (unsigned i = 0; i < CLOCK_BUCKETS; i++)
            if (is_first || i == started) window->min[i] = window->max[i] = sample;
    }
    unsigned bucket = (window->bucket_count - 1) % CLOCK_BUCKETS;
    window->min[bucket] = min_real(window->min[bucket], sample);
    window->max[bucket] = max_real(window->max[bucket], sample);
}

static double window_min(const MinMaxWindow *window) {
    double least = INFINITY;
    for (unsigned i = 0; i < CLOCK_BUCKETS; i++) least = min_real(least, window->min[i]);
    return least;
}

static double window_max(const MinMaxWindow *window) {
    double most = -INFINITY;
    for (unsigned i = 0; i < CLOCK_BUCKETS; i++) most = max_real(most, window->max[i]);
    return most;
}

void clock_sync_restart(ClockSync *clock, double rate, uint32_t tick, double now) {
    clock->rate = rate;
    clock->upstream = clock->downstream = (MinMaxWindow){0};
    clock->input = clock->render = (SmoothedOffset){0};
    clock_sync_add_downstream(clock, tick, now);
    if (clock->round_trip > 0)
        clock_sync_add_upstream(clock, now - clock->round_trip - 2 * clock->jitter, tick, now);
}

void clock_sync_add_downstream(ClockSync *clock, uint32_t tick, double now) {
    window_add(&clock->downstream, tick - now * clock->rate, now);
}

void clock_sync_add_upstream(ClockSync *clock, double sent_at, uint32_t tick, double now) {
    window_add(&clock->upstream, tick - sent_at * clock->rate, now);
}

void clock_sync_add_round_trip(ClockSync *clock, double seconds) {
    const double weight = 0.1, min_seconds = 1e-4;
    seconds = max_real(seconds, min_seconds);
    if (clock->round_trip == 0) clock->round_trip = seconds;
    clock->jitter = lerp(clock->jitter, fabs(seconds - clock->round_trip), weight);
    clock->round_trip = lerp(clock->round_trip, seconds, weight);
}

void clock_sync_on_loss(ClockSync *clock, double now) {
    clock->loss_margin_until = now + LOSS_MARGIN_SECONDS;
}

/* `safe_sign` is the direction in which the offset gains margin. Targets are whole ticks, so that a
 * key held for a given time makes the same inputs at any latency and frame rate. */
static void slew_offset(SmoothedOffset *smoothed, double needed, double safe_sign,
                        double elapsed_ticks) {
    double least = safe_sign * ceil(safe_sign * needed),
           surplus = (smoothed->target - least) * safe_sign;
    if (!smoothed->is_set || fabs(least - smoothed->offset) > JUMP_THRESHOLD)
        *smoothed = (SmoothedOffset){least, least, true};
    else if (surplus < 0)
        smoothed->target = least;
    else if (surplus > MAX_SURPLUS)
        smoothed->target = least + safe_sign * MAX_SURPLUS;
    double slew = (smoothed->target - smoothed->offset) * safe_sign > 0 ? FAST_SLEW : SLOW_SLEW;
    smoothed->offset = move_toward(smoothed->offset, smoothed->target, elapsed_ticks * slew);
}

void clock_sync_update(ClockSync *clock, bool has_snapshots, double now) {
    double elapsed = clamp(now - clock->updated_at, 0, MAX_FRAME);
    clock->updated_at = now;
    clock->frame_time = max_real(elapsed, clock->frame_time * (1 - elapsed));
    double margin = TICKS_PER_SNAPSHOT + (now < clock->loss_margin_until ? LOSS_MARGIN : 0);

    double latest_down =
        max_real(window_min(&clock->downstream), window_max(&clock->downstream) - MAX_JITTER);
    slew_offset(&clock->render, latest_down - (has_snapshots ? margin : 0), -1,
                elapsed * clock->rate);
    if (clock->upstream.bucket_count == 0) return;
    /* An input waits for the end of the frame and for the next packet, and must then arrive before
     * its tick begins. */
    double latest_up =
        min_real(window_max(&clock->upstream), window_min(&clock->upstream) + MAX_JITTER);
    double waiting = min_real(clock->frame_time * clock->rate, MAX_JITTER) + margin + 1;
    slew_offset(&clock->input, latest_up + waiting, 1, elapsed * clock->rate);
}

double clock_sync_render_tick(const ClockSync *clock, double now) {
    return now * clock->rate + clock->render.offset;
}

double clock_sync_input_tick(const ClockSync *clock, double now) {
    return now * clock->rate + clock->input.offset;
}

double clock_sync_earliest_input_tick(const ClockSync *clock, double now) {
    return now * clock->rate + window_min(&clock->upstream) - 1;
}

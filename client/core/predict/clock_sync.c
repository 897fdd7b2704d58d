#include "client/core/predict/clock_sync.h"

#include "common/math/scalar.h"
#include "protocol/protocol.h"

static const double BUCKET_SECONDS = 0.75, WARY_SECONDS = 20, LONGEST_FRAME = 0.1;

/* In ticks. */
static const double WIDEST_SPREAD = 25, ROOM_FOR_LOSSES = 2 * TICKS_PER_SNAPSHOT, FAR_OFF = 25;
static const double HARMLESS_SURPLUS = 1;

/* Shares of real time. Falling short costs a visible hitch, and a surplus only a little delay. */
static const double URGENT_SLEW = 0.2, GENTLE_SLEW = 0.02;

static void spread_add(Spread *spread, double sample, double now) {
    bool is_first = spread->buckets_begun == 0;
    if (is_first || now - spread->bucket_began >= BUCKET_SECONDS) {
        spread->bucket_began = now;
        unsigned begun = spread->buckets_begun++ % CLOCK_BUCKETS;
        for (unsigned i = 0; i < CLOCK_BUCKETS; i++)
            if (is_first || i == begun) spread->least[i] = spread->most[i] = sample;
    }
    unsigned bucket = (spread->buckets_begun - 1) % CLOCK_BUCKETS;
    spread->least[bucket] = lesser(spread->least[bucket], sample);
    spread->most[bucket] = greater(spread->most[bucket], sample);
}

static double least_of(const Spread *spread) {
    double least = INFINITY;
    for (unsigned i = 0; i < CLOCK_BUCKETS; i++) least = lesser(least, spread->least[i]);
    return least;
}

static double most_of(const Spread *spread) {
    double most = -INFINITY;
    for (unsigned i = 0; i < CLOCK_BUCKETS; i++) most = greater(most, spread->most[i]);
    return most;
}

void path_clock_restart(PathClock *clock, double rate, uint32_t tick, double now) {
    clock->rate = rate;
    clock->up = clock->down = (Spread){0};
    clock->steered = clock->drawn = (Hand){0};
    path_clock_hear(clock, tick, now);
    if (clock->round_trip > 0)
        path_clock_echo(clock, now - clock->round_trip - 2 * clock->jitter, tick, now);
}

void path_clock_hear(PathClock *clock, uint32_t tick, double now) {
    spread_add(&clock->down, tick - now * clock->rate, now);
}

void path_clock_echo(PathClock *clock, double sent_at, uint32_t tick, double now) {
    spread_add(&clock->up, tick - sent_at * clock->rate, now);
}

void path_clock_time_trip(PathClock *clock, double seconds) {
    const double weight = 0.1, shortest = 1e-4;
    seconds = greater(seconds, shortest);
    if (clock->round_trip == 0) clock->round_trip = seconds;
    clock->jitter = lerp(clock->jitter, fabs(seconds - clock->round_trip), weight);
    clock->round_trip = lerp(clock->round_trip, seconds, weight);
}

void path_clock_note_loss(PathClock *clock, double now) {
    clock->wary_until = now + WARY_SECONDS;
}

/* `urgent` is the sign of the direction in which it must not fall short. Goals are whole ticks, so
 * that a key held for a given time gives the same inputs whatever the path and the frame rate. */
static void turn_hand(Hand *hand, double needed, double urgent, double ticks_passed) {
    double least = urgent * ceil(urgent * needed), surplus = (hand->goal - least) * urgent;
    if (!hand->is_set || fabs(least - hand->offset) > FAR_OFF)
        *hand = (Hand){least, least, true};
    else if (surplus < 0)
        hand->goal = least;
    else if (surplus > HARMLESS_SURPLUS)
        hand->goal = least + urgent * HARMLESS_SURPLUS;
    double slew = (hand->goal - hand->offset) * urgent > 0 ? URGENT_SLEW : GENTLE_SLEW;
    hand->offset = approach(hand->offset, hand->goal, ticks_passed * slew);
}

void path_clock_advance(PathClock *clock, bool has_snapshots, double now) {
    double passed = clamped(now - clock->advanced_at, 0, LONGEST_FRAME);
    clock->advanced_at = now;
    clock->frame = greater(passed, clock->frame * (1 - passed));
    double room = TICKS_PER_SNAPSHOT + (now < clock->wary_until ? ROOM_FOR_LOSSES : 0);

    double latest_down = greater(least_of(&clock->down), most_of(&clock->down) - WIDEST_SPREAD);
    turn_hand(&clock->drawn, latest_down - (has_snapshots ? room : 0), -1, passed * clock->rate);
    if (clock->up.buckets_begun == 0) return;
    /* An input waits for the end of a frame and for the next message, and must then arrive before
     * the tick that it names begins. */
    double latest_up = lesser(most_of(&clock->up), least_of(&clock->up) + WIDEST_SPREAD);
    double waiting = lesser(clock->frame * clock->rate, WIDEST_SPREAD) + room + 1;
    turn_hand(&clock->steered, latest_up + waiting, 1, passed * clock->rate);
}

double path_clock_drawn(const PathClock *clock, double now) {
    return now * clock->rate + clock->drawn.offset;
}

double path_clock_steered(const PathClock *clock, double now) {
    return now * clock->rate + clock->steered.offset;
}

double path_clock_earliest(const PathClock *clock, double now) {
    return now * clock->rate + least_of(&clock->up) - 1;
}

/* The flight of one ball. The whole path follows from the launch, so a shot takes few bytes, and a
 * client that joins after it has landed can still draw it. A Shot is a plain value. */
#pragma once

#include "common/kinds/range/spec.h"

enum { MAX_FLIGHT_TICKS = 60 * TICKS_PER_SECOND };

typedef enum {
    SHOT_FLYING,
    SHOT_ON_GROUND,
    SHOT_ON_SOLID,
    SHOT_GONE, /* it flew too far or too long, or was in the air when the game was won */
} ShotOutcome;

typedef struct {
    Launch launch;
    double gravity;
    uint32_t ticks;  /* how many ticks of flight have begun */
    double fraction; /* how much of the last tick it flew */
    uint32_t outcome;
} Shot;

Shot shot_begin(Launch launch, double gravity);

/* Flies the ball for one tick, or until the ground or a solid stops it. */
void shot_step(const RangeSpec *range, Shot *shot, double radius);

/* Returns the time in flight, in ticks, including the fraction of the last tick. */
double shot_ticks_flown(const Shot *shot);

Arc shot_arc(const RangeSpec *range, const Shot *shot);
Vec3 shot_position(const RangeSpec *range, const Shot *shot);
Vec3 shot_velocity(const RangeSpec *range, const Shot *shot);

/* Returns the highest point so far. */
Vec3 shot_apex(const RangeSpec *range, const Shot *shot);

/* Rounds to the nearest thousandth, which is how players' launches are simulated and sent. */
Launch launch_rounded(Launch launch);

/* Writes or reads a shot. Unless `is_exact` is set, its launch must have been rounded. */
void shot_stream(Shot *shot, bool is_exact, Stream *stream);

/* One flight. Its whole path follows from its launch, so it takes few bytes and can be drawn by
 * someone who joins after it has landed. A plain value. */
#pragma once

#include "common/kinds/range/spec.h"

enum { MAX_FLIGHT_TICKS = 60 * TICKS_PER_SECOND };

typedef enum {
    SHOT_FLYING,
    SHOT_ON_GROUND,
    SHOT_ON_SOLID,
    SHOT_GONE, /* too far, too long, or still in the air when the game was won */
} ShotOutcome;

typedef struct {
    Launch launch;
    double gravity;
    uint32_t ticks;  /* that it has begun */
    double fraction; /* of the last of them that it flew */
    uint32_t outcome;
} Shot;

Shot shot_begin(Launch launch, double gravity);

/* Flies it for a tick, or until the ground or a solid stops it. */
void shot_step(const RangeSpec *range, Shot *shot, double radius);

/* In ticks, with the share of the last. */
double shot_flown(const Shot *shot);

Arc shot_arc(const RangeSpec *range, const Shot *shot);
Vec3 shot_position(const RangeSpec *range, const Shot *shot);
Vec3 shot_velocity(const RangeSpec *range, const Shot *shot);

/* The highest point so far. */
Vec3 shot_apex(const RangeSpec *range, const Shot *shot);

/* To the nearest thousandth, which is how players' launches are flown and sent. */
Launch launch_rounded(Launch launch);

/* Writes or reads it. Unless `is_exact`, its launch must have been rounded. */
void shot_stream(Shot *shot, bool is_exact, Stream *stream);

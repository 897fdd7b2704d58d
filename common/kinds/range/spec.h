/* A shooting range as its scene file describes it. With targets it is a level to win. Without them
 * it is a sandbox that compares three ways of stepping a flight. The Scene owns the RangeSpec, and
 * it never changes. */
#pragma once

#include "common/level/level.h"
#include "common/motion/parameters.h"
#include "common/motion/projectile.h"

enum { MAX_LAUNCH_SPEED = 100, MIN_GRAVITY = 1, MAX_GRAVITY = 30 };

typedef struct {
    double speed, angle, yaw;
} Launch;

typedef struct {
    double speed, angle, yaw, max_speed, gravity, ball_radius;
} RangeParameters;

typedef struct {
    RangeParameters parameters;
    Vec3 from;           /* a ball's lowest point as it is launched */
    uint32_t shot_limit; /* shared by all the players; 0 for no limit */
    Level level;
} RangeSpec;

extern const ParameterTable range_parameters;
extern const char *const range_keys[];

/* These are entries of the SceneKind table, which scene/kind.h describes. */
void *range_spec_load(const JsonValue *file);
void range_spec_write(const void *spec, cJSON *file);
void range_schema(cJSON *file, cJSON *definitions);
void range_spec_destroy(void *spec);

static inline const PieceList *range_targets(const RangeSpec *range) {
    return &range->level.pieces[PIECE_TARGET];
}

static inline bool range_is_sandbox(const RangeSpec *range) {
    return range_targets(range)->count == 0;
}

static inline Launch default_launch(const RangeParameters *parameters) {
    return (Launch){parameters->speed, parameters->angle, parameters->yaw};
}

Arc range_arc(const RangeSpec *range, Launch launch, double gravity);
Vec3 target_centre(const Piece *target, double tick);

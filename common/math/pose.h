/* The position and motion of a player or a loose body, as snapshots carry it. A plain value. */
#pragma once

#include "common/math/angle.h"
#include "common/math/vector.h"

#include <stdint.h>

enum { TELEPORT_COUNT_WRAP = 4 };

typedef struct {
    bool is_present; /* false for an empty seat */
    bool is_grounded;
    uint8_t teleports; /* counts respawns, and wraps; poses with different counts are not blended */
    Vec3 position;     /* the body's lowest point */
    Vec3 velocity;
    double yaw;
    union {
        double pitch; /* of a player's view */
        double spin;  /* of a crate, in degrees a second */
    };
} Pose;

static inline Pose pose_lerp(Pose from, Pose to, double fraction) {
    from.position = vec_lerp(from.position, to.position, fraction);
    from.velocity = vec_lerp(from.velocity, to.velocity, fraction);
    from.yaw += degrees_between(from.yaw, to.yaw) * fraction;
    from.pitch = lerp(from.pitch, to.pitch, fraction);
    return from;
}

/* Where a player or a loose body is, as snapshots tell it. A plain value. */
#pragma once

#include "common/math/angle.h"
#include "common/math/vector.h"

#include <stdint.h>

enum { WARP_COUNTS = 4 };

typedef struct {
    bool is_present; /* false for an empty seat */
    bool is_grounded;
    uint8_t warps; /* counts respawns, and wraps: nothing glides from one count to the next */
    Vec3 position; /* its lowest point */
    Vec3 velocity;
    double yaw;
    union {
        double pitch; /* of a player's view */
        double spin;  /* of a crate, in degrees a second */
    };
} Pose;

static inline Pose pose_between(Pose from, Pose to, double share) {
    from.position = vec_lerp(from.position, to.position, share);
    from.velocity = vec_lerp(from.velocity, to.velocity, share);
    from.yaw += degrees_between(from.yaw, to.yaw) * share;
    from.pitch = lerp(from.pitch, to.pitch, share);
    return from;
}

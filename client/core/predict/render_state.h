/* A game as it should be drawn at one instant, with each pose predicted, interpolated or simulated.
 * Its pointers are borrowed from the client, and are valid until the client is next called. */
#pragma once

#include "common/scene/kind.h"

typedef struct {
    Pose pose;
    Vec3 acceleration;
    Vec3 ground;          /* the ground's normal; zero in the air, or if the kind has none */
    Vec3 server_position; /* the newest position from the server */
    bool is_predicted;
} RenderPose;

typedef struct {
    /* The instant in game ticks, which drives everything that is a function of time. */
    double tick;
    /* The kind's state at the ticks on either side, and how far the instant is between them. If the
     * client does not simulate the kind, both are the last state that the server sent. */
    const void *before, *after;
    double alpha;
    /* The poses of a real-time kind, or the bodies that any other kind reports. */
    const RenderPose *poses;
    size_t pose_count;
    uint32_t seat; /* the viewer's own, or NO_SEAT */
} RenderState;

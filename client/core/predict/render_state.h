/* A game as it should be drawn at one instant: predicted, interpolated or run on, as suits each of
 * its parts. Everything in it is borrowed from the client, until the client is next called. */
#pragma once

#include "common/scene/kind.h"

typedef struct {
    Pose pose;
    Vec3 acceleration;
    Vec3 ground;          /* the normal beneath it; zero in the air, or if its kind does not say */
    Vec3 server_position; /* where the server last said that it was */
    bool is_predicted;
} RenderPose;

typedef struct {
    /* The instant, in the game's ticks. Whatever is a function of time is drawn by this. */
    double tick;
    /* The kind's state at the ticks on either side, and how far the instant is between them.
     * For a kind that is not foreseeable, both are the last that the server sent. */
    const void *before, *after;
    double alpha;
    /* A steered kind's poses; for any other, the bodies that `after` reports. */
    const RenderPose *poses;
    size_t pose_count;
    uint32_t seat; /* the viewer's own, or NO_SEAT */
} RenderState;

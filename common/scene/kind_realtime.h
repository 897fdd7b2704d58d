/* What a kind adds to its table if its players steer. Nobody can foresee what they will do, so its
 * moving things travel in snapshots, as poses: first one for each of MAX_MOVERS seats, then the
 * loose bodies. `spec` and `state` are as in kind.h. */
#pragma once

#include "common/math/pose.h"
#include "common/motion/input.h"

typedef struct {
    size_t (*pose_count)(const void *spec);
    Pose (*pose)(const void *spec, const void *state, size_t index);
    void (*set_pose)(const void *spec, void *state, size_t index, const Pose *pose);

    /* What a seat will go on doing until its next `input`. */
    PlayerInput (*current_input)(const void *state, uint32_t seat);

    /* Writes or reads all of a seat's mover, exactly, for its own player to predict from. */
    void (*stream_mover)(const void *spec, void *state, uint32_t seat, Stream *stream);

    /* Steps one seat's mover, and what is near it, through `tick`. It decides no rule. Fills in
     * which poses it moved or might have. */
    void (*predict)(const void *spec, void *state, uint32_t seat, PlayerInput steering,
                    uint32_t tick, bool *predicted);

    /* The normal of the ground beneath a pose; zero in the air. */
    Vec3 (*ground_normal)(const void *spec, size_t index, const Pose *pose);

    /* Appends, for someone who cannot see, where a seat's mover is and what lies around it. */
    void (*describe)(const void *spec, const void *state, uint32_t seat, Buffer *out);
} RealtimeKind;

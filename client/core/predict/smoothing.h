/* Error smoothing. When a snapshot shows that a pose was drawn in the wrong place, the pose does
 * not jump: the error becomes an offset from the right place, and the offset fades over the next
 * frames. A Smoothing starts zeroed and owns no memory. Times are the caller's, in seconds. */
#pragma once

#include "client/core/predict/render_state.h"

typedef struct {
    RenderPose poses[MAX_POSES]; /* as last drawn, with their offsets */
    Vec3 offsets[MAX_POSES];
    double sampled_at;   /* when the last frame was sampled; the caller sets this */
    bool source_changed; /* the game has paused or resumed since the last frame */
} Smoothing;

/* Adds the distance that a correction moved a pose to its offset. Returns false, and adds nothing,
 * if the pose appeared, vanished or teleported. */
bool smoothing_add_correction(Smoothing *smoothing, size_t index, const Pose *before,
                              const Pose *after);

/* Fades the offset, and sets `poses[index]` to `target` plus that offset. A change between
 * prediction and interpolation is smoothed as a correction is. */
void smoothing_apply(Smoothing *smoothing, size_t index, RenderPose target, bool is_running,
                     double now);

#include "client/core/predict/smoothing.h"

/* An offset shrinks by a factor of e in this many seconds. */
static const double FADE_SECONDS = 0.1;

/* A pose that is off by more metres than this snaps to its place. */
static const double MAX_OFFSET = 8;

static bool is_continuous(const Pose *a, const Pose *b) {
    return a->is_present && b->is_present && a->teleports == b->teleports;
}

bool smoothing_add_correction(Smoothing *smoothing, size_t index, const Pose *before,
                              const Pose *after) {
    if (!is_continuous(before, after)) return false;
    Vec3 *offset = &smoothing->offsets[index];
    *offset = vec_add(*offset, vec_sub(before->position, after->position));
    return true;
}

void smoothing_apply(Smoothing *smoothing, size_t index, RenderPose target, bool is_running,
                     double now) {
    RenderPose *last = &smoothing->poses[index];
    Vec3 *offset = &smoothing->offsets[index];
    double elapsed = now - smoothing->sampled_at;
    if (smoothing->source_changed || target.is_predicted != last->is_predicted) {
        Vec3 from = vec_mul_add(last->pose.position, last->pose.velocity, is_running ? elapsed : 0);
        *offset = vec_sub(from, target.pose.position);
    }
    *offset = vec_scale(*offset, exp(-elapsed / FADE_SECONDS));
    if (!is_continuous(&last->pose, &target.pose) || vec_length(*offset) > MAX_OFFSET ||
        vec_length(*offset) < 1e-6)
        *offset = VEC_ZERO;
    target.pose.position = vec_add(target.pose.position, *offset);
    *last = target;
}

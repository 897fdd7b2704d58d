#include "client/core/predict/smoothing.h"

/* An offset shrinks by a factor of e in this many seconds. */
static const double FADE_SECONDS = 0.1;

/* A pose that is off by more metres than this snaps to its place. */
static const double MAX_OFFSET = 8;

/* An interpolated pose that is ahead by fewer metres than this is corrected only as fast as it
 * moves, so that it does not creep backwards as it comes to rest. A player's position in a snapshot
 * is no more precise than this. */
static const double SLIGHT_OFFSET = 1.0 / 128;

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
    double fade = 1 - exp(-elapsed / FADE_SECONDS), size = vec_length(*offset);
    bool is_ahead = size > 0 && vec_dot(target.pose.velocity, *offset) >= 0;
    if (is_running && !target.is_predicted && is_ahead && size < SLIGHT_OFFSET) {
        double step = vec_distance(vec_add(target.pose.position, *offset), last->pose.position);
        fade = min_real(fade, step / size / 2);
    }
    *offset = vec_scale(*offset, 1 - fade);
    if (!is_continuous(&last->pose, &target.pose) || vec_length(*offset) > MAX_OFFSET ||
        vec_length(*offset) < 1e-6)
        *offset = VEC_ZERO;
    target.pose.position = vec_add(target.pose.position, *offset);
    *last = target;
}

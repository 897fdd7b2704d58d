#include "tests/netsim/observer.h"

#include "common/math/random.h"

#include <stdlib.h>

enum { BEATS_PER_SECOND = 30, BEATS_PER_KEY_CHANGE = 11, BEATS_MOVING = 20, BEATS_PER_CYCLE = 75 };

RawInput observer_input(const Observer *observer, double seconds) {
    uint64_t beat = (uint64_t)(seconds * BEATS_PER_SECOND + 1e-6);
    Rng rng = {observer->seed << 32 | (beat + observer->seed) / BEATS_PER_KEY_CHANGE};
    RawInput raw = {.from_keys = true};
    if (observer->style == STYLE_RUN_AND_JUMP) {
        raw.run = rng_below(&rng, 3) == 0;
        raw.jump = rng_below(&rng, 8) == 0 && (beat + observer->seed) % BEATS_PER_KEY_CHANGE == 0;
        raw.yaw = 200 * sin(seconds);
    }
    if (observer->style == STYLE_WANDER || observer->style == STYLE_RUN_AND_JUMP) {
        raw.x = (double)rng_below(&rng, 3) - 1;
        raw.z = (double)rng_below(&rng, 3) - 1;
    } else if (observer->style != STYLE_IDLE) {
        raw.x = observer->style == STYLE_GO_EAST || beat % BEATS_PER_CYCLE < BEATS_MOVING;
    }
    return raw;
}

static void measure_own(Observer *observer, const RenderPose *own, RawInput raw) {
    const Pose *last = &observer->last_own, *pose = &own->pose;
    double step = vec_distance(last->position, pose->position);
    if (observer->just_started) observer->slow_starts += step == 0;
    bool was_idle = observer->last_input.x == 0 && observer->last_input.z == 0;
    observer->just_started = was_idle && (raw.x != 0 || raw.z != 0) && vec_is_zero(last->velocity);
    observer->starts += observer->just_started;
}

static void measure_watched(Observer *observer, const Pose *pose) {
    double step = pose->position.x - observer->last_watched.position.x;
    if (!pose->is_present || !observer->last_watched.is_present) return;
    observer->backward_step = max_real(observer->backward_step, -step);
    /* At a very low speed, two snapshots may round to the same position. */
    if (observer->frames == 0 && pose->velocity.x < 1) return;
    observer->frames++;
    observer->stalls += step <= 0;
}

void observer_measure(Observer *observer, const RenderState *render, const NetStats *stats,
                      double seconds) {
    RawInput raw = observer_input(observer, seconds);
    const RenderPose *own = &render->poses[render->seat];
    const Pose *watched = &render->poses[observer->watched].pose;
    if (observer->has_begun) measure_own(observer, own, raw);
    if (observer->has_begun) measure_watched(observer, watched);
    size_t added = observer->has_begun ? stats->total_corrections - observer->corrections_seen : 0;
    for (size_t i = added < stats->correction_count ? stats->correction_count - added : 0;
         i < stats->correction_count; i++)
        if (!LIST_PUSH(observer->corrections, stats->corrections[i])) abort();
    observer->corrections_seen = stats->total_corrections;
    observer->has_begun = true;

    observer->last_input = raw;
    observer->last_watched = *watched;
    observer->last_own = own->pose;
}

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double observer_correction(Observer *observer, double fraction) {
    size_t count = observer->corrections.count;
    if (count == 0) return NAN;
    qsort(observer->corrections.items, count, sizeof(double), compare_doubles);
    return observer->corrections.items[(size_t)ceil(fraction * (double)count) - 1];
}

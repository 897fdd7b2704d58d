#include "common/kinds/range/shot.h"

static const double LAUNCH_STEPS = 1000;

Shot shot_begin(Launch launch, double gravity) {
    return (Shot){launch, gravity, .share = 1, .outcome = SHOT_FLYING};
}

void shot_step(const Range *range, Shot *shot, double radius) {
    Arc arc = shot_arc(range, shot);
    Vec3 from = arc_stepped(&arc, shot->ticks), to = arc_stepped(&arc, shot->ticks + 1);
    shot->ticks++;
    if (step_meets_ground(from, to, &shot->share)) shot->outcome = SHOT_ON_GROUND;
    Hit hit;
    Vec3 move = vec_scale(vec_sub(to, from), shot->share);
    if (level_sweep(&range->level, sphere_on(from, radius), move, &hit)) {
        shot->share *= hit.share;
        shot->outcome = SHOT_ON_SOLID;
    }
    bool is_lost = shot->ticks == LONGEST_FLIGHT || vec_length(to) > WORLD_REACH;
    if (is_lost && shot->outcome == SHOT_FLYING) shot->outcome = SHOT_GONE;
}

double shot_flown(const Shot *shot) {
    return greater(0, shot->ticks + shot->share - 1);
}

Arc shot_arc(const Range *range, const Shot *shot) {
    return range_arc(range, shot->launch, shot->gravity);
}

Vec3 shot_position(const Range *range, const Shot *shot) {
    Arc arc = shot_arc(range, shot);
    Vec3 position = arc_stepped(&arc, shot_flown(shot));
    return shot->outcome == SHOT_ON_GROUND ? vec_flat(position) : position;
}

Vec3 shot_velocity(const Range *range, const Shot *shot) {
    Arc arc = shot_arc(range, shot);
    return shot->outcome == SHOT_FLYING ? arc_stepped_velocity(&arc, shot->ticks) : VEC_ZERO;
}

Vec3 shot_apex(const Range *range, const Shot *shot) {
    Arc arc = shot_arc(range, shot);
    return arc_stepped(&arc, lesser(arc_stepped_apex_tick(&arc), shot_flown(shot)));
}

static double rounded(double value) {
    return nearest_whole(value * LAUNCH_STEPS) / LAUNCH_STEPS;
}

Launch launch_rounded(Launch launch) {
    return (Launch){rounded(launch.speed), rounded(launch.angle), rounded(launch.yaw)};
}

static void stream_rounded(Stream *stream, double *value, double least, double most) {
    uint32_t steps = stream->output ? (uint32_t)nearest_whole((*value - least) * LAUNCH_STEPS) : 0;
    stream_uint(stream, &steps, 0, (uint32_t)((most - least) * LAUNCH_STEPS));
    if (!stream->output) *value = (steps + least * LAUNCH_STEPS) / LAUNCH_STEPS;
}

void shot_stream(Shot *shot, bool is_exact, Stream *stream) {
    void (*number)(Stream *, double *, double, double) = is_exact ? stream_real : stream_rounded;
    number(stream, &shot->launch.speed, 0, FASTEST_LAUNCH);
    number(stream, &shot->launch.angle, -90, 90);
    number(stream, &shot->launch.yaw, -360, 360);
    stream_real(stream, &shot->gravity, LEAST_GRAVITY, MOST_GRAVITY);
    stream_uint(stream, &shot->outcome, SHOT_FLYING, SHOT_GONE);
    bool is_flying = shot->outcome == SHOT_FLYING;
    stream_uint(stream, &shot->ticks, 0, LONGEST_FLIGHT - is_flying);
    if (is_flying)
        shot->share = 1;
    else
        stream_real(stream, &shot->share, 0, 1);
}

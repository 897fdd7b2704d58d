#include "common/kinds/range/shot.h"

static const double LAUNCH_STEPS = 1000;

Shot shot_begin(Launch launch, double gravity) {
    return (Shot){launch, gravity, .fraction = 1, .outcome = SHOT_FLYING};
}

void shot_step(const RangeSpec *range, Shot *shot, double radius) {
    Arc arc = shot_arc(range, shot);
    Vec3 from = arc_stepped(&arc, shot->ticks), to = arc_stepped(&arc, shot->ticks + 1);
    shot->ticks++;
    if (step_hits_ground(from, to, &shot->fraction)) shot->outcome = SHOT_ON_GROUND;
    Hit hit;
    Vec3 move = vec_scale(vec_sub(to, from), shot->fraction);
    if (level_sweep(&range->level, sphere_at_foot(from, radius), move, &hit)) {
        shot->fraction *= hit.fraction;
        shot->outcome = SHOT_ON_SOLID;
    }
    bool is_lost = shot->ticks == MAX_FLIGHT_TICKS || vec_length(to) > WORLD_LIMIT;
    if (is_lost && shot->outcome == SHOT_FLYING) shot->outcome = SHOT_GONE;
}

double shot_ticks_flown(const Shot *shot) {
    return max_real(0, shot->ticks + shot->fraction - 1);
}

Arc shot_arc(const RangeSpec *range, const Shot *shot) {
    return range_arc(range, shot->launch, shot->gravity);
}

Vec3 shot_position(const RangeSpec *range, const Shot *shot) {
    Arc arc = shot_arc(range, shot);
    Vec3 position = arc_stepped(&arc, shot_ticks_flown(shot));
    return shot->outcome == SHOT_ON_GROUND ? vec_xz(position) : position;
}

Vec3 shot_velocity(const RangeSpec *range, const Shot *shot) {
    Arc arc = shot_arc(range, shot);
    return shot->outcome == SHOT_FLYING ? arc_stepped_velocity(&arc, shot->ticks) : VEC_ZERO;
}

Vec3 shot_apex(const RangeSpec *range, const Shot *shot) {
    Arc arc = shot_arc(range, shot);
    return arc_stepped(&arc, min_real(arc_stepped_apex_tick(&arc), shot_ticks_flown(shot)));
}

static double rounded(double value) {
    return round_half_up(value * LAUNCH_STEPS) / LAUNCH_STEPS;
}

Launch launch_rounded(Launch launch) {
    return (Launch){rounded(launch.speed), rounded(launch.angle), rounded(launch.yaw)};
}

static void stream_rounded(Stream *stream, double *value, double min, double max) {
    uint32_t steps = stream->output ? (uint32_t)round_half_up((*value - min) * LAUNCH_STEPS) : 0;
    stream_uint(stream, &steps, 0, (uint32_t)((max - min) * LAUNCH_STEPS));
    if (!stream->output) *value = (steps + min * LAUNCH_STEPS) / LAUNCH_STEPS;
}

void shot_stream(Shot *shot, bool is_exact, Stream *stream) {
    void (*number)(Stream *, double *, double, double) = is_exact ? stream_real : stream_rounded;
    number(stream, &shot->launch.speed, 0, MAX_LAUNCH_SPEED);
    number(stream, &shot->launch.angle, -90, 90);
    number(stream, &shot->launch.yaw, -360, 360);
    stream_real(stream, &shot->gravity, MIN_GRAVITY, MAX_GRAVITY);
    stream_uint(stream, &shot->outcome, SHOT_FLYING, SHOT_GONE);
    bool is_flying = shot->outcome == SHOT_FLYING;
    stream_uint(stream, &shot->ticks, 0, MAX_FLIGHT_TICKS - is_flying);
    if (is_flying)
        shot->fraction = 1;
    else
        stream_real(stream, &shot->fraction, 0, 1);
}

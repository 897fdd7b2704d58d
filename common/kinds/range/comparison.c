#include "common/kinds/range/comparison.h"

enum { SPIN_PER_TICK = 5 };

const char *const step_method_names[STEP_METHOD_COUNT] = {"add", "translate", "lerp"};

Comparison comparison_begin(const RangeSpec *range, Launch launch, double gravity) {
    Arc arc = range_arc(range, launch, gravity);
    return (Comparison){
        shot_begin(launch, gravity), arc.velocity, {arc.from, arc.from, arc.from}, .widest_gap = 0};
}

Basis comparison_axes(double ticks) {
    Basis turned = basis_rotate(BASIS_IDENTITY, vec(1, 2, 3), 70);
    return basis_rotate(turned, vec(1, 1, -3), degrees_wrap(ticks * SPIN_PER_TICK));
}

void comparison_step(const RangeSpec *range, Comparison *comparison, double radius) {
    Shot *shot = &comparison->shot;
    shot_step(range, shot, radius);
    Basis axes = comparison_axes(shot->ticks);
    Vec3 *positions = comparison->positions;
    Projectile ball;
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++) {
        ball = (Projectile){positions[method], comparison->velocity};
        projectile_step(&ball, shot->gravity, method, &axes);
        if (shot->fraction < 1)
            ball.position = vec_lerp(positions[method], ball.position, shot->fraction);
        positions[method] = shot->outcome == SHOT_ON_GROUND ? vec_xz(ball.position) : ball.position;
    }
    comparison->velocity = shot->outcome == SHOT_FLYING ? ball.velocity : VEC_ZERO;
    for (size_t i = 0; i < STEP_METHOD_COUNT; i++) {
        double gap = vec_distance(positions[i], positions[(i + 1) % STEP_METHOD_COUNT]);
        comparison->widest_gap = max_real(comparison->widest_gap, gap);
    }
}

double comparison_error(const RangeSpec *range, const Comparison *comparison) {
    Arc arc = shot_arc(range, &comparison->shot);
    double seconds = shot_ticks_flown(&comparison->shot) * TICK_SECONDS;
    return arc_exact(&arc, seconds).y - comparison->positions[STEP_BY_ADDING].y;
}

void comparison_stream(Comparison *comparison, Stream *stream) {
    shot_stream(&comparison->shot, true, stream);
    stream_vector(stream, &comparison->velocity, WORLD_LIMIT);
    for (size_t i = 0; i < STEP_METHOD_COUNT; i++)
        stream_vector(stream, &comparison->positions[i], 2 * WORLD_LIMIT);
    stream_real(stream, &comparison->widest_gap, 0, WORLD_LIMIT);
}

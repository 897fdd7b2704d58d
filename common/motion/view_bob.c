#include "common/motion/view_bob.h"

#include "common/math/curve.h"
#include "common/math/units.h"

static const double SLOWEST_MOVEMENT = 1e-5, ROUNDING = 1e-9;
static const CurveKey BOB[] = {{0, 0}, {0.5, 1}, {1, 0}, {1.5, -1}, {2, 0}};

ViewBob view_bob_make(Controller controller, uint64_t seed) {
    return (ViewBob){.is_kinematic = controller == CONTROLLER_WALKER, .rng = {seed}};
}

static double pace_of(const ViewBob *gait, const MoverParams *values, ViewBobSample sample) {
    double speed = vec_length(sample.velocity);
    if (!gait->is_kinematic) return sample.is_running ? speed * values->run_stride : speed;
    return speed + sample.input * (sample.is_running ? values->run_stride * values->run_speed
                                                     : values->walk_speed);
}

static int choose_clip(ViewBob *gait, const MoverParams *values) {
    uint8_t count = (uint8_t)round_half_up(min_real(values->footstep_clips, MAX_FOOTSTEP_CLIPS));
    if (count <= 1) return count == 1 ? 0 : NO_FOOTSTEP;
    for (uint8_t i = 0; i < count && count != gait->clip_count; i++) gait->clips[i] = i;
    gait->clip_count = count;
    uint32_t slot = 1 + rng_below(&gait->rng, count - 1U);
    uint8_t chosen = gait->clips[slot];
    gait->clips[slot] = gait->clips[0];
    return gait->clips[0] = chosen;
}

static void bob(ViewBob *gait, const MoverParams *values, double strides) {
    gait->sway = values->bob_sway * curve_at(BOB, COUNT_OF(BOB), gait->sway_phase);
    gait->rise = values->bob_rise * curve_at(BOB, COUNT_OF(BOB), gait->rise_phase);
    gait->sway_phase = fmod(gait->sway_phase + strides, 2);
    gait->rise_phase = fmod(gait->rise_phase + 2 * strides, 2);
}

WalkSounds view_bob_step(ViewBob *gait, const MoverParams *values, ViewBobSample sample) {
    WalkSounds sounds = {
        NO_FOOTSTEP, .jumped = !gait->was_airborne && sample.is_airborne && sample.velocity.y > 0,
        .landed = gait->was_airborne && !sample.is_airborne};
    gait->was_airborne = sample.is_airborne;
    gait->ticks_since_landing = sounds.landed ? 0 : gait->ticks_since_landing + gait->is_dipping;
    gait->is_dipping =
        sounds.landed ||
        (gait->is_dipping && gait->ticks_since_landing * TICK_SECONDS < 2 * values->dip_time);
    if (sounds.landed) gait->countdown = values->landing_pause;

    bool is_moving =
        vec_length(sample.velocity) > SLOWEST_MOVEMENT && (!gait->is_kinematic || sample.input > 0);
    double paced = is_moving ? pace_of(gait, values, sample) * TICK_SECONDS : 0;
    gait->rise = 0;
    if (is_moving && !sample.is_airborne) bob(gait, values, paced / values->stride);
    if (!gait->is_kinematic) return sounds;

    gait->countdown -= paced;
    if (gait->countdown < -ROUNDING) {
        gait->countdown = values->stride;
        if (!sample.is_airborne) sounds.footstep = choose_clip(gait, values);
    }
    gait->kick =
        move_toward(gait->kick, sample.is_running && is_moving, TICK_SECONDS / values->fov_time);
    return sounds;
}

Vec3 view_bob_offset(const ViewBob *gait) {
    return vec(gait->sway, gait->rise, 0);
}

double view_bob_dip(const ViewBob *gait, const MoverParams *values) {
    double fraction = gait->ticks_since_landing * TICK_SECONDS / values->dip_time;
    return gait->is_dipping ? values->dip_depth * max_real(0, 1 - fabs(fraction - 1)) : 0;
}

double view_bob_field_of_view(const ViewBob *gait, const MoverParams *values) {
    return values->field_of_view + values->fov_kick * gait->kick * gait->kick;
}

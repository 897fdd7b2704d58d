#include "common/motion/view_bob.h"

#include "common/math/curve.h"
#include "common/math/units.h"

static const double MIN_MOVING_SPEED = 1e-5, EPSILON = 1e-9;
static const CurveKey BOB_CURVE[] = {{0, 0}, {0.5, 1}, {1, 0}, {1.5, -1}, {2, 0}};

ViewBob view_bob_make(Controller controller, uint64_t seed) {
    return (ViewBob){.is_kinematic = controller == CONTROLLER_WALKER, .rng = {seed}};
}

static double pace_of(const ViewBob *bob, const MoverParams *params, ViewBobSample sample) {
    double speed = vec_length(sample.velocity);
    if (!bob->is_kinematic) return sample.is_running ? speed * params->run_stride : speed;
    return speed + sample.input * (sample.is_running ? params->run_stride * params->run_speed
                                                     : params->walk_speed);
}

static int choose_clip(ViewBob *bob, const MoverParams *params) {
    uint8_t count = (uint8_t)round_half_up(min_real(params->footstep_clips, MAX_FOOTSTEP_CLIPS));
    if (count <= 1) return count == 1 ? 0 : NO_FOOTSTEP;
    for (uint8_t i = 0; i < count && count != bob->clip_count; i++) bob->clips[i] = i;
    bob->clip_count = count;
    uint32_t slot = 1 + rng_below(&bob->rng, count - 1U);
    uint8_t chosen = bob->clips[slot];
    bob->clips[slot] = bob->clips[0];
    return bob->clips[0] = chosen;
}

static void advance_bob(ViewBob *bob, const MoverParams *params, double strides) {
    bob->sway = params->bob_sway * curve_at(BOB_CURVE, COUNT_OF(BOB_CURVE), bob->sway_phase);
    bob->rise = params->bob_rise * curve_at(BOB_CURVE, COUNT_OF(BOB_CURVE), bob->rise_phase);
    bob->sway_phase = fmod(bob->sway_phase + strides, 2);
    bob->rise_phase = fmod(bob->rise_phase + 2 * strides, 2);
}

WalkSounds view_bob_step(ViewBob *bob, const MoverParams *params, ViewBobSample sample) {
    WalkSounds sounds = {
        NO_FOOTSTEP, .jumped = !bob->was_airborne && sample.is_airborne && sample.velocity.y > 0,
        .landed = bob->was_airborne && !sample.is_airborne};
    bob->was_airborne = sample.is_airborne;
    bob->ticks_since_landing = sounds.landed ? 0 : bob->ticks_since_landing + bob->is_dipping;
    bob->is_dipping = sounds.landed || (bob->is_dipping && bob->ticks_since_landing * TICK_SECONDS <
                                                               2 * params->dip_time);
    if (sounds.landed) bob->countdown = params->landing_pause;

    bool is_moving =
        vec_length(sample.velocity) > MIN_MOVING_SPEED && (!bob->is_kinematic || sample.input > 0);
    double paced = is_moving ? pace_of(bob, params, sample) * TICK_SECONDS : 0;
    bob->rise = 0;
    if (is_moving && !sample.is_airborne) advance_bob(bob, params, paced / params->stride);
    if (!bob->is_kinematic) return sounds;

    bob->countdown -= paced;
    if (bob->countdown < -EPSILON) {
        bob->countdown = params->stride;
        if (!sample.is_airborne) sounds.footstep = choose_clip(bob, params);
    }
    bob->kick =
        move_toward(bob->kick, sample.is_running && is_moving, TICK_SECONDS / params->fov_time);
    return sounds;
}

Vec3 view_bob_offset(const ViewBob *bob) {
    return vec(bob->sway, bob->rise, 0);
}

double view_bob_dip(const ViewBob *bob, const MoverParams *params) {
    double fraction = bob->ticks_since_landing * TICK_SECONDS / params->dip_time;
    return bob->is_dipping ? params->dip_depth * max_real(0, 1 - fabs(fraction - 1)) : 0;
}

double view_bob_field_of_view(const ViewBob *bob, const MoverParams *params) {
    return params->field_of_view + params->fov_kick * bob->kick * bob->kick;
}

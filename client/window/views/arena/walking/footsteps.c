#include "client/window/views/arena/walking/footsteps.h"

#include "client/window/views/arena/sound.h"
#include "common/motion/units.h"

enum { MOST_TICKS_IN_A_PASS = 25 };

/* How long a head takes to follow its feet up a stair, in seconds, and how far behind it may be. */
static const double STAIR_SECONDS = 0.09, LONGEST_LAG = 0.7;

static const double OTHERS_GAIN = 0.7;

static const GaitSounds SILENCE = {.footstep = NO_FOOTSTEP};

/* Nobody is told what another player presses, so that is guessed from their speed. */
static GaitSample sample_of(const Strides *strides, uint32_t seat, const Frame *frame) {
    const Pose *pose = &frame->picture->shown[seat].pose;
    const MoverValues *values = tuned_values(frame->picture);
    GaitSample sample = {pose->velocity, fmin(vec_length(strides->own_axes), 1), strides->own.run,
                         !pose->is_grounded};
    if (frame->is_over) return (GaitSample){.is_airborne = sample.is_airborne};
    if (seat == frame->picture->seat) return sample;
    double speed = vec_length(vec_flat(pose->velocity));
    bool is_kinematic = frame->spec->controller == CONTROLLER_WALKER;
    sample.is_running = speed > 1.2 * (is_kinematic ? values->walk_speed : values->forward_speed);
    double full_speed = sample.is_running ? values->run_speed : values->walk_speed;
    sample.input = full_speed > speed ? speed / full_speed : speed > 0;
    return sample;
}

/* Only a change of height in walking is eased, so a jump is felt at once. */
static void follow_stairs(Strider *strider, const Pose *pose, const Frame *frame) {
    double steps = frame->step / STAIR_SECONDS, left = exp(-steps);
    if (!pose->is_grounded) strider->landed_at = INFINITY;
    if (pose->is_grounded) strider->landed_at = fmin(strider->landed_at, frame->seconds);
    /* A pose counts as grounded for the last tick of its fall. */
    bool has_walked = frame->seconds - frame->step - strider->landed_at > TICK_SECONDS &&
                      !vec_is_zero(vec_flat(pose->velocity));
    double risen = has_walked ? pose->position.y - strider->height : 0;
    double lag = strider->lag * left - risen * (steps > 0 ? (1 - left) / steps : 1);
    strider->lag = clamped(lag, -LONGEST_LAG, LONGEST_LAG);
    strider->height = pose->position.y;
}

/* Its footsteps go on from where they were, so that none is played twice running. */
static void arrive(Strider *strider, uint32_t seat, const Pose *pose, const Frame *frame) {
    Gait gait = strider->after.clip_count > 0 ? strider->after
                                              : gait_begin(frame->spec->controller, seat + 1);
    gait.was_airborne = !pose->is_grounded;
    gait.is_dipping = false;
    gait.countdown = gait.sway = gait.rise = gait.sway_phase = gait.rise_phase = gait.kick = 0;
    *strider = (Strider){gait, gait, true, pose->warps, pose->position.y, .unheard = SILENCE};
}

static void step(Strider *strider, GaitSample sample, const MoverValues *values) {
    strider->before = strider->after;
    GaitSounds sounds = gait_step(&strider->after, values, sample);
    if (sounds.footstep != NO_FOOTSTEP) strider->unheard.footstep = sounds.footstep;
    strider->unheard.jumped |= sounds.jumped;
    strider->unheard.landed |= sounds.landed;
}

void strides_follow(Strides *strides, const Frame *frame) {
    const Picture *picture = frame->picture;
    size_t seats = picture->shown_count < MAX_MOVERS ? picture->shown_count : MAX_MOVERS;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        Strider *strider = &strides->all[seat];
        Pose pose = seat < seats ? picture->shown[seat].pose : (Pose){0};
        if (!pose.is_present)
            strider->is_present = false;
        else if (!strider->is_present || strider->warps != pose.warps || frame->is_first)
            arrive(strider, seat, &pose, frame);
        else
            follow_stairs(strider, &pose, frame);
    }

    double ticks = frame->game_seconds * TICKS_PER_SECOND;
    int due = (int)fmin(floor(ticks) - floor(strides->ticks), MOST_TICKS_IN_A_PASS);
    strides->ticks = ticks;
    for (int tick = 0; tick < due; tick++) {
        strides->own_axes = vec(key_smoothed(strides->own_axes.x, strides->own.x), 0,
                                key_smoothed(strides->own_axes.z, strides->own.z));
        for (uint32_t seat = 0; seat < seats; seat++)
            if (strides->all[seat].is_present)
                step(&strides->all[seat], sample_of(strides, seat, frame), tuned_values(picture));
    }
}

Sway strides_sway(const Strides *strides, uint32_t seat, const Frame *frame) {
    const Gait *before = &strides->all[seat].before, *after = &strides->all[seat].after;
    const MoverValues *values = tuned_values(frame->picture);
    const Comfort *comfort = frame->comfort;
    double share = strides->ticks - floor(strides->ticks);
    Vec3 bob = comfort_allows(comfort, EFFECT_HEAD_BOB)
                   ? vec_lerp(gait_bob(before), gait_bob(after), share)
                   : VEC_ZERO;
    double dip = lerp(gait_dip(before, values), gait_dip(after, values), share);
    double kicked =
        lerp(gait_field_of_view(before, values), gait_field_of_view(after, values), share);
    return (Sway){bob.x, bob.y - (comfort_allows(comfort, EFFECT_LANDING_DIP) ? dip : 0),
                  comfort_allows(comfort, EFFECT_FOV_KICK) ? kicked : values->field_of_view};
}

static void sound(uint32_t seat, SoundClip clip, int variant, const Frame *frame) {
    if (seat == frame->picture->seat || seat == frame->looked_out_of)
        hear(frame, (SoundCue){clip, variant, .gain = 1});
    else
        hear_at(frame, (SoundCue){clip, variant, .gain = OTHERS_GAIN},
                point_of(frame->picture->shown[seat].pose.position));
}

void strides_sound(Strides *strides, const Frame *frame) {
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        if (!strides->all[seat].is_present) continue;
        GaitSounds sounds = strides->all[seat].unheard;
        strides->all[seat].unheard = SILENCE;
        if (sounds.footstep != NO_FOOTSTEP) sound(seat, SOUND_FOOTSTEP, sounds.footstep, frame);
        if (sounds.jumped) sound(seat, SOUND_JUMP, 0, frame);
        if (sounds.landed) sound(seat, SOUND_LANDING, 0, frame);
    }
}

#include "client/window/views/arena/walk_effects.h"

#include "common/math/units.h"

enum { MAX_TICKS_IN_A_PASS = 25 };

/* The time that the head takes to follow the feet up a stair, and its maximum lag in metres. */
static const double STAIR_SECONDS = 0.09, MAX_LAG = 0.7;

static const double OTHERS_GAIN = 0.7;

static const WalkSounds SILENCE = {.footstep = NO_FOOTSTEP};

/* Other players' inputs are not sent, so they are estimated from their speed. */
static ViewBobSample sample_of(const WalkEffects *effects, uint32_t seat,
                               const DrawContext *context) {
    const Pose *pose = &context->render->poses[seat].pose;
    const MoverParams *values = tuned_values(context->render);
    ViewBobSample sample = {pose->velocity, fmin(vec_length(effects->own_axes), 1),
                            effects->own.run, !pose->is_grounded};
    if (context->is_over) return (ViewBobSample){.is_airborne = sample.is_airborne};
    if (seat == context->render->seat) return sample;
    double speed = vec_length(vec_xz(pose->velocity));
    bool is_kinematic = context->spec->controller == CONTROLLER_WALKER;
    sample.is_running = speed > 1.2 * (is_kinematic ? values->walk_speed : values->forward_speed);
    double full_speed = sample.is_running ? values->run_speed : values->walk_speed;
    sample.input = full_speed > speed ? speed / full_speed : speed > 0;
    return sample;
}

/* Only height changes while walking are smoothed, so a jump moves the camera at once. */
static void follow_stairs(WalkerEffects *walker, const Pose *pose, const DrawContext *context) {
    double steps = context->step / STAIR_SECONDS, left = exp(-steps);
    if (!pose->is_grounded) walker->landed_at = INFINITY;
    if (pose->is_grounded) walker->landed_at = fmin(walker->landed_at, context->seconds);
    /* A pose counts as grounded for the last tick of its fall. */
    bool has_walked = context->seconds - context->step - walker->landed_at > TICK_SECONDS &&
                      !vec_is_zero(vec_xz(pose->velocity));
    double risen = has_walked ? pose->position.y - walker->height : 0;
    double lag = walker->lag * left - risen * (steps > 0 ? (1 - left) / steps : 1);
    walker->lag = clamp(lag, -MAX_LAG, MAX_LAG);
    walker->height = pose->position.y;
}

/* The footstep sequence continues after a respawn, so that no clip is played twice in a row. */
static void on_spawn(WalkerEffects *walker, uint32_t seat, const Pose *pose,
                     const DrawContext *context) {
    ViewBob gait = walker->after.clip_count > 0
                       ? walker->after
                       : view_bob_make(context->spec->controller, seat + 1);
    gait.was_airborne = !pose->is_grounded;
    gait.is_dipping = false;
    gait.countdown = gait.sway = gait.rise = gait.sway_phase = gait.rise_phase = gait.kick = 0;
    *walker = (WalkerEffects){
        gait, gait, true, pose->teleports, pose->position.y, .pending_sounds = SILENCE};
}

static void step(WalkerEffects *walker, ViewBobSample sample, const MoverParams *values) {
    walker->before = walker->after;
    WalkSounds sounds = view_bob_step(&walker->after, values, sample);
    if (sounds.footstep != NO_FOOTSTEP) walker->pending_sounds.footstep = sounds.footstep;
    walker->pending_sounds.jumped |= sounds.jumped;
    walker->pending_sounds.landed |= sounds.landed;
}

void walk_effects_update(WalkEffects *effects, const DrawContext *context) {
    const RenderState *render = context->render;
    size_t seats = render->pose_count < MAX_MOVERS ? render->pose_count : MAX_MOVERS;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        WalkerEffects *walker = &effects->all[seat];
        Pose pose = seat < seats ? render->poses[seat].pose : (Pose){0};
        if (!pose.is_present)
            walker->is_present = false;
        else if (!walker->is_present || walker->warps != pose.teleports || context->is_first)
            on_spawn(walker, seat, &pose, context);
        else
            follow_stairs(walker, &pose, context);
    }

    double ticks = context->game_seconds * TICKS_PER_SECOND;
    int due = (int)fmin(floor(ticks) - floor(effects->ticks), MAX_TICKS_IN_A_PASS);
    effects->ticks = ticks;
    for (int tick = 0; tick < due; tick++) {
        effects->own_axes = vec(input_smooth_key_axis(effects->own_axes.x, effects->own.x), 0,
                                input_smooth_key_axis(effects->own_axes.z, effects->own.z));
        for (uint32_t seat = 0; seat < seats; seat++)
            if (effects->all[seat].is_present)
                step(&effects->all[seat], sample_of(effects, seat, context), tuned_values(render));
    }
}

ViewOffset walk_effects_view_offset(const WalkEffects *effects, uint32_t seat,
                                    const DrawContext *context) {
    const ViewBob *before = &effects->all[seat].before, *after = &effects->all[seat].after;
    const MoverParams *values = tuned_values(context->render);
    const ViewSettings *settings = context->settings;
    double share = effects->ticks - floor(effects->ticks);
    Vec3 bob = view_settings_allows(settings, EFFECT_HEAD_BOB)
                   ? vec_lerp(view_bob_offset(before), view_bob_offset(after), share)
                   : VEC_ZERO;
    double dip = lerp(view_bob_dip(before, values), view_bob_dip(after, values), share);
    double kicked =
        lerp(view_bob_field_of_view(before, values), view_bob_field_of_view(after, values), share);
    return (ViewOffset){
        bob.x, bob.y - (view_settings_allows(settings, EFFECT_LANDING_DIP) ? dip : 0),
        view_settings_allows(settings, EFFECT_FOV_KICK) ? kicked : values->field_of_view};
}

static void sound(uint32_t seat, SoundClip clip, int variant, const DrawContext *context) {
    if (seat == context->render->seat || seat == context->first_person_seat)
        play_sound(context, (SoundCue){clip, variant, .gain = 1});
    else
        play_sound_at(context, (SoundCue){clip, variant, .gain = OTHERS_GAIN},
                      v3_from_vec(context->render->poses[seat].pose.position));
}

void walk_effects_play_sounds(WalkEffects *effects, const DrawContext *context) {
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        if (!effects->all[seat].is_present) continue;
        WalkSounds sounds = effects->all[seat].pending_sounds;
        effects->all[seat].pending_sounds = SILENCE;
        if (sounds.footstep != NO_FOOTSTEP) sound(seat, SOUND_FOOTSTEP, sounds.footstep, context);
        if (sounds.jumped) sound(seat, SOUND_JUMP, 0, context);
        if (sounds.landed) sound(seat, SOUND_LANDING, 0, context);
    }
}

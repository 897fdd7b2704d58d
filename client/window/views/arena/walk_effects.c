#include "client/window/views/arena/walk_effects.h"

#include "common/math/units.h"

enum { MAX_TICKS_IN_A_PASS = 25 };

/* The time that the head takes to follow the feet up a stair, and its maximum lag in metres. */
static const double STAIR_SECONDS = 0.09, MAX_LAG = 0.7;

static const double OTHERS_GAIN = 0.7;

static const WalkSounds SILENCE = {.footstep = NO_FOOTSTEP};

/* Other players' inputs are not sent, so they are estimated from their speed. */
static ViewBobSample sample_of(const WalkEffects *effects, uint32_t seat, const DrawContext *ctx) {
    const Pose *pose = &ctx->render->poses[seat].pose;
    const MoverParams *params = mover_params(ctx->render);
    ViewBobSample sample = {pose->velocity, fmin(vec_length(effects->own_axes), 1),
                            effects->own.run, !pose->is_grounded};
    if (ctx->is_over) return (ViewBobSample){.is_airborne = sample.is_airborne};
    if (seat == ctx->render->seat) return sample;
    double speed = vec_length(vec_xz(pose->velocity));
    bool is_kinematic = ctx->spec->controller == CONTROLLER_WALKER;
    sample.is_running = speed > 1.2 * (is_kinematic ? params->walk_speed : params->forward_speed);
    double full_speed = sample.is_running ? params->run_speed : params->walk_speed;
    sample.input = full_speed > speed ? speed / full_speed : speed > 0;
    return sample;
}

/* Only height changes while walking are smoothed, so a jump moves the camera at once. */
static void follow_stairs(WalkerEffects *walker, const Pose *pose, const DrawContext *ctx) {
    double steps = ctx->step / STAIR_SECONDS, left = exp(-steps);
    if (!pose->is_grounded) walker->landed_at = INFINITY;
    if (pose->is_grounded) walker->landed_at = fmin(walker->landed_at, ctx->seconds);
    /* A pose counts as grounded for the last tick of its fall. */
    bool has_walked = ctx->seconds - ctx->step - walker->landed_at > TICK_SECONDS &&
                      !vec_is_zero(vec_xz(pose->velocity));
    double risen = has_walked ? pose->position.y - walker->height : 0;
    double lag = walker->lag * left - risen * (steps > 0 ? (1 - left) / steps : 1);
    walker->lag = clamp(lag, -MAX_LAG, MAX_LAG);
    walker->height = pose->position.y;
}

/* The footstep sequence continues after a respawn, so that no clip is played twice in a row. */
static void on_spawn(WalkerEffects *walker, uint32_t seat, const Pose *pose,
                     const DrawContext *ctx) {
    ViewBob bob = walker->after.clip_count > 0 ? walker->after
                                               : view_bob_make(ctx->spec->controller, seat + 1);
    bob.was_airborne = !pose->is_grounded;
    bob.is_dipping = false;
    bob.countdown = bob.sway = bob.rise = bob.sway_phase = bob.rise_phase = bob.kick = 0;
    *walker = (WalkerEffects){
        bob, bob, true, pose->teleports, pose->position.y, .pending_sounds = SILENCE};
}

static void step(WalkerEffects *walker, ViewBobSample sample, const MoverParams *params) {
    walker->before = walker->after;
    WalkSounds sounds = view_bob_step(&walker->after, params, sample);
    if (sounds.footstep != NO_FOOTSTEP) walker->pending_sounds.footstep = sounds.footstep;
    walker->pending_sounds.jumped |= sounds.jumped;
    walker->pending_sounds.landed |= sounds.landed;
}

void walk_effects_update(WalkEffects *effects, const DrawContext *ctx) {
    const RenderState *render = ctx->render;
    size_t seats = render->pose_count < MAX_MOVERS ? render->pose_count : MAX_MOVERS;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        WalkerEffects *walker = &effects->all[seat];
        Pose pose = seat < seats ? render->poses[seat].pose : (Pose){0};
        if (!pose.is_present)
            walker->is_present = false;
        else if (!walker->is_present || walker->teleports != pose.teleports || ctx->is_first)
            on_spawn(walker, seat, &pose, ctx);
        else
            follow_stairs(walker, &pose, ctx);
    }

    double ticks = ctx->game_seconds * TICKS_PER_SECOND;
    int due = (int)fmin(floor(ticks) - floor(effects->ticks), MAX_TICKS_IN_A_PASS);
    effects->ticks = ticks;
    for (int tick = 0; tick < due; tick++) {
        effects->own_axes = vec(input_smooth_key_axis(effects->own_axes.x, effects->own.x), 0,
                                input_smooth_key_axis(effects->own_axes.z, effects->own.z));
        for (uint32_t seat = 0; seat < seats; seat++)
            if (effects->all[seat].is_present)
                step(&effects->all[seat], sample_of(effects, seat, ctx), mover_params(render));
    }
}

ViewOffset walk_effects_view_offset(const WalkEffects *effects, uint32_t seat,
                                    const DrawContext *ctx) {
    const ViewBob *before = &effects->all[seat].before, *after = &effects->all[seat].after;
    const MoverParams *params = mover_params(ctx->render);
    const ViewSettings *settings = ctx->settings;
    double fraction = effects->ticks - floor(effects->ticks);
    Vec3 bob = view_settings_allows(settings, EFFECT_HEAD_BOB)
                   ? vec_lerp(view_bob_offset(before), view_bob_offset(after), fraction)
                   : VEC_ZERO;
    double dip = lerp(view_bob_dip(before, params), view_bob_dip(after, params), fraction);
    double kicked = lerp(view_bob_field_of_view(before, params),
                         view_bob_field_of_view(after, params), fraction);
    return (ViewOffset){
        bob.x, bob.y - (view_settings_allows(settings, EFFECT_LANDING_DIP) ? dip : 0),
        view_settings_allows(settings, EFFECT_FOV_KICK) ? kicked : params->field_of_view};
}

static void sound(uint32_t seat, SoundClip clip, int variant, const DrawContext *ctx) {
    if (seat == ctx->render->seat || seat == ctx->first_person_seat)
        view_settings_play(ctx->settings, ctx->sound, (SoundCue){clip, variant, .gain = 1});
    else
        play_sound_at(ctx, (SoundCue){clip, variant, .gain = OTHERS_GAIN},
                      v3_from_vec(ctx->render->poses[seat].pose.position));
}

void walk_effects_play_sounds(WalkEffects *effects, const DrawContext *ctx) {
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        if (!effects->all[seat].is_present) continue;
        WalkSounds sounds = effects->all[seat].pending_sounds;
        effects->all[seat].pending_sounds = SILENCE;
        if (sounds.footstep != NO_FOOTSTEP) sound(seat, SOUND_FOOTSTEP, sounds.footstep, ctx);
        if (sounds.jumped) sound(seat, SOUND_JUMP, 0, ctx);
        if (sounds.landed) sound(seat, SOUND_LANDING, 0, ctx);
    }
}

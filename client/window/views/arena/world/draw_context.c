#include "client/window/views/arena/world/draw_context.h"

/* These are in metres. */
static const double FULL_GAIN_DISTANCE = 2, HALF_GAIN_DISTANCE = 7, MAX_AUDIBLE_DISTANCE = 60;

/* No sound is panned entirely to one ear. */
static const double MAX_PAN = 0.8;

void play_sound_at(const DrawContext *ctx, SoundCue cue, vec3s at) {
    const Camera *camera = &ctx->list->camera;
    Vec3 ahead = vec_from_v3(glms_vec3_sub(camera->target, camera->eye));
    Vec3 right = vec_normalize(vec_cross(VEC_UP, ahead));
    Vec3 away = vec_from_v3(glms_vec3_sub(at, camera->eye));
    /* In the overhead view, everything up to the camera's target counts as close. */
    double near = is_walking_arena(ctx->spec) ? FULL_GAIN_DISTANCE : vec_length(ahead);
    double beyond = fmax(vec_length(away) - near, 0);
    cue.gain *= fmax(1 - beyond / MAX_AUDIBLE_DISTANCE, 0) / (1 + beyond / HALF_GAIN_DISTANCE);
    cue.pan = MAX_PAN * vec_dot(vec_normalize(away), right);
    view_settings_play(ctx->settings, ctx->sound, cue);
}

static Capsule sphere_around(Vec3 centre, double radius) {
    return sphere_at_foot(vec_mul_add(centre, VEC_UP, -radius), radius);
}

double sweep_level(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                   double radius) {
    const Door *doors = arena_progress(render)->doors;
    Capsule ball = sphere_around(from, radius);
    Vec3 move = vec_sub(to, from);
    Hit hit;
    double fraction = level_sweep(&spec->level, ball, move, &hit) ? hit.fraction : 1;
    for (uint32_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        Collider door = box_collider(&arena_pieces(spec, PIECE_DOOR)[i].box, 0);
        if (!door_is_open(&doors[i], (uint32_t)render->tick) && sweep(&door, ball, move, &hit))
            fraction = fmin(fraction, hit.fraction);
    }
    return fraction;
}

double sweep_crates(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                    double radius) {
    double fraction = 1;
    for (size_t i = MAX_MOVERS; i < render->pose_count; i++) {
        const Piece *body = loose_body(spec, i);
        const Pose *pose = &render->poses[i].pose;
        if (!body->is_crate) continue;
        Collider crate = body_collider(body, pose->position, pose->yaw);
        Hit hit;
        if (sweep(&crate, sphere_around(from, radius), vec_sub(to, from), &hit))
            fraction = fmin(fraction, hit.fraction);
    }
    return fraction;
}

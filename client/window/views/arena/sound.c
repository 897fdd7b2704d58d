#include "client/window/views/arena/sound.h"

/* In metres. */
static const double CLOSE_BY = 2, HALF_AS_LOUD = 7, MAX_AUDIBLE_DISTANCE = 60;

/* Nothing is heard in one ear alone. */
static const double WIDEST_PAN = 0.8;

void play_sound(const DrawContext *context, SoundCue cue) {
    view_settings_play(context->settings, context->sound, cue);
}

void play_sound_at(const DrawContext *context, SoundCue cue, vec3s at) {
    const Camera *camera = &context->draw_list->camera;
    Vec3 ahead = vec_from_v3(glms_vec3_sub(camera->target, camera->eye));
    Vec3 right = vec_normalize(vec_cross(VEC_UP, ahead));
    Vec3 away = vec_from_v3(glms_vec3_sub(at, camera->eye));
    /* From above, all that is looked at counts as close by. */
    double near = is_walking_arena(context->spec) ? CLOSE_BY : vec_length(ahead);
    double beyond = fmax(vec_length(away) - near, 0);
    cue.gain *= fmax(1 - beyond / MAX_AUDIBLE_DISTANCE, 0) / (1 + beyond / HALF_AS_LOUD);
    cue.pan = WIDEST_PAN * vec_dot(vec_normalize(away), right);
    play_sound(context, cue);
}

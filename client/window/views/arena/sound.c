#include "client/window/views/arena/sound.h"

/* In metres. */
static const double CLOSE_BY = 2, HALF_AS_LOUD = 7, EARSHOT = 60;

/* Nothing is heard in one ear alone. */
static const double WIDEST_PAN = 0.8;

void hear(const Frame *frame, SoundCue cue) {
    comfort_play(frame->comfort, frame->sound, cue);
}

void hear_at(const Frame *frame, SoundCue cue, vec3s at) {
    const Camera *camera = &frame->stage->camera;
    Vec3 ahead = vec_of(glms_vec3_sub(camera->target, camera->eye));
    Vec3 right = vec_unit(vec_cross(VEC_UP, ahead));
    Vec3 away = vec_of(glms_vec3_sub(at, camera->eye));
    /* From above, all that is looked at counts as close by. */
    double near = is_at_eye_level(frame->spec) ? CLOSE_BY : vec_length(ahead);
    double beyond = fmax(vec_length(away) - near, 0);
    cue.gain *= fmax(1 - beyond / EARSHOT, 0) / (1 + beyond / HALF_AS_LOUD);
    cue.pan = WIDEST_PAN * vec_dot(vec_unit(away), right);
    hear(frame, cue);
}

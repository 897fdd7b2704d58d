#include "client/core/predict/prediction.h"

#include <stdlib.h>
#include <string.h>

/* This limits one call, so that a window that was hidden for a day responds while it catches up. */
enum { MAX_SIMULATED_TICKS = 20000 };

/* If the server's state is older than this, the world was at rest or the server is silent. */
enum { MAX_REPLAYED_TICKS = 100 };

bool prediction_init(Prediction *prediction, const Scene *scene) {
    *prediction = (Prediction){scene, calloc(1, scene->kind->state_size),
                               .after = calloc(1, scene->kind->state_size)};
    return prediction->before && prediction->after;
}

void prediction_free(Prediction *prediction) {
    free(prediction->before);
    free(prediction->after);
    *prediction = (Prediction){0};
}

void prediction_reset(Prediction *prediction, const void *state, uint32_t tick) {
    memcpy(prediction->before, state, prediction->scene->kind->state_size);
    memset(prediction->predicted, 0, sizeof prediction->predicted);
    prediction->tick = tick;
}

static void step_unless_over(const Scene *scene, void *state) {
    if (scene->kind->status(scene->spec, state) == STATUS_PLAYING)
        scene->kind->step(scene->spec, state);
}

void prediction_simulate(Prediction *prediction, uint32_t tick) {
    for (int i = 0; prediction->tick < tick && i < MAX_SIMULATED_TICKS; i++, prediction->tick++)
        step_unless_over(prediction->scene, prediction->before);
    memcpy(prediction->after, prediction->before, prediction->scene->kind->state_size);
    step_unless_over(prediction->scene, prediction->after);
}

void prediction_replay_inputs(Prediction *prediction, uint32_t seat, const InputHistory *history,
                              uint32_t tick) {
    const Scene *scene = prediction->scene;
    if (tick > MAX_REPLAYED_TICKS && prediction->tick < tick - MAX_REPLAYED_TICKS)
        prediction->tick = tick - MAX_REPLAYED_TICKS;
    for (; prediction->tick < tick; prediction->tick++)
        scene->kind->realtime->predict(scene->spec, prediction->before, seat,
                                       input_history_get(history, prediction->tick + 1),
                                       prediction->tick + 1, prediction->predicted);
    memcpy(prediction->after, prediction->before, scene->kind->state_size);
    scene->kind->realtime->predict(scene->spec, prediction->after, seat,
                                   input_history_get(history, prediction->tick + 1),
                                   prediction->tick + 1, prediction->predicted);
}

size_t prediction_sample_bodies(const Prediction *prediction, double alpha, RenderPose *poses) {
    const Scene *scene = prediction->scene;
    if (!scene->kind->bodies) return 0;
    BodyInfo before[MAX_POSES], after[MAX_POSES];
    size_t earlier = scene->kind->bodies(scene->spec, prediction->before, before),
           count = scene->kind->bodies(scene->spec, prediction->after, after);
    for (size_t i = 0; i < count; i++) {
        const BodyInfo *from = earlier == count ? &before[i] : &after[i];
        Vec3 at = vec_lerp(from->position, after[i].position, alpha);
        poses[i] = (RenderPose){
            .pose = {.is_present = true,
                     .position = at,
                     .velocity = vec_lerp(from->velocity, after[i].velocity, alpha)},
            .acceleration = vec_scale(vec_sub(after[i].velocity, from->velocity), TICKS_PER_SECOND),
            .server_position = at,
        };
    }
    return count;
}

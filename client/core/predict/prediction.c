#include "client/core/predict/prediction.h"

#include <stdlib.h>
#include <string.h>

/* Per call, so that a window that was hidden for a day still answers while it catches up. */
enum { MOST_FORESEEN = 20000 };

/* Further back than this, either the world was at rest or the server has been silent. */
enum { MOST_REPLAYED = 100 };

bool twins_open(Twins *twins, const Scene *scene) {
    *twins = (Twins){scene, calloc(1, scene->kind->state_size),
                     .after = calloc(1, scene->kind->state_size)};
    return twins->before && twins->after;
}

void twins_close(Twins *twins) {
    free(twins->before);
    free(twins->after);
    *twins = (Twins){0};
}

void twins_rebase(Twins *twins, const void *state, uint32_t tick) {
    memcpy(twins->before, state, twins->scene->kind->state_size);
    memset(twins->predicted, 0, sizeof twins->predicted);
    twins->tick = tick;
}

static void step_unless_over(const Scene *scene, void *state) {
    if (scene->kind->status(scene->spec, state) == STATUS_PLAYING)
        scene->kind->step(scene->spec, state);
}

void twins_foresee(Twins *twins, uint32_t tick) {
    for (int i = 0; twins->tick < tick && i < MOST_FORESEEN; i++, twins->tick++)
        step_unless_over(twins->scene, twins->before);
    memcpy(twins->after, twins->before, twins->scene->kind->state_size);
    step_unless_over(twins->scene, twins->after);
}

void twins_predict(Twins *twins, uint32_t seat, const Controls *controls, uint32_t tick) {
    const Scene *scene = twins->scene;
    if (tick > MOST_REPLAYED && twins->tick < tick - MOST_REPLAYED)
        twins->tick = tick - MOST_REPLAYED;
    for (; twins->tick < tick; twins->tick++)
        scene->kind->steered->predict(scene->spec, twins->before, seat,
                                      controls_input(controls, twins->tick + 1), twins->tick + 1,
                                      twins->predicted);
    memcpy(twins->after, twins->before, scene->kind->state_size);
    scene->kind->steered->predict(scene->spec, twins->after, seat,
                                  controls_input(controls, twins->tick + 1), twins->tick + 1,
                                  twins->predicted);
}

size_t twins_show_bodies(const Twins *twins, double share, Shown *shown) {
    const Scene *scene = twins->scene;
    if (!scene->kind->bodies) return 0;
    BodyReport before[MAX_POSES], after[MAX_POSES];
    size_t earlier = scene->kind->bodies(scene->spec, twins->before, before),
           count = scene->kind->bodies(scene->spec, twins->after, after);
    for (size_t i = 0; i < count; i++) {
        const BodyReport *from = earlier == count ? &before[i] : &after[i];
        Vec3 at = vec_lerp(from->position, after[i].position, share);
        shown[i] = (Shown){
            .pose = {.is_present = true,
                     .position = at,
                     .velocity = vec_lerp(from->velocity, after[i].velocity, share)},
            .acceleration = vec_scale(vec_sub(after[i].velocity, from->velocity), TICKS_PER_SECOND),
            .on_server = at,
        };
    }
    return count;
}

#include "client/window/views/arena/view_state.h"

#include "client/window/views/arena/draw_actors.h"
#include "client/window/views/parts/confetti.h"
#include "common/motion/units.h"

#include <stdlib.h>

static const double CONFETTI_REACH = 7;

void *playground_create(const Scene *scene) {
    Playground *ground = calloc(1, sizeof *ground);
    if (!ground) return NULL;
    const ArenaSpec *spec = ground->spec = scene->spec;
    arena_scenery_build(&ground->scenery, spec);
    actors_build(&ground->actors, spec);
    goals_build(&ground->goals);
    doors_build(&ground->doors, spec);
    bumpers_build(&ground->bumpers, spec);
    bursts_build(&ground->bursts);
    ground->hazards = hazards_build(spec);
    ground->confetti = confetti_build();
    ground->overhead = overhead_make();
    ground->pointed_at = NO_SEAT;
    return ground;
}

void playground_destroy(void *self) {
    Playground *ground = self;
    arena_scenery_free(&ground->scenery);
    actors_free(&ground->actors);
    goals_free(&ground->goals);
    doors_free(&ground->doors);
    bumpers_free(&ground->bumpers);
    bursts_free(&ground->bursts);
    hazards_free(&ground->hazards);
    mesh_free(&ground->confetti);
    free(ground);
}

Frame playground_begin(Playground *ground, const ViewMoment *moment, Stage *stage) {
    bool is_first = !ground->has_begun || ground->epoch != moment->game->epoch;
    double step = is_first ? 0 : moment->seconds - ground->seconds;
    /* A paused game may still be stepped. */
    ground->game_seconds += moment->game->status == STATUS_PAUSED
                                ? fmax(moment->picture.tick - ground->tick, 0) * TICK_SECONDS
                                : step;
    ground->has_begun = true;
    ground->epoch = moment->game->epoch;
    ground->seconds = moment->seconds;
    ground->tick = moment->picture.tick;
    Frame frame = {
        .spec = ground->spec,
        .progress = &((const Arena *)moment->picture.after)->progress,
        .picture = &moment->picture,
        .seconds = moment->seconds,
        .step = step,
        .game_seconds = ground->game_seconds,
        .idle_seconds = moment->idle_seconds,
        .is_first = is_first,
        .is_paused = moment->game->status == STATUS_PAUSED,
        .is_over = moment->game->status > STATUS_PAUSED,
        .stage = stage,
        .sound = moment->sound,
        .comfort = moment->comfort,
        .looked_out_of = NO_SEAT,
        .bursts = &ground->bursts,
    };
    actors_follow(&ground->actors, &frame);
    return frame;
}

/* It falls well in front of the camera, where it is large enough to see at any distance. */
static void celebrate(Playground *ground, const Frame *frame) {
    latch_follow(&ground->win, frame->progress->is_won, frame);
    if (!ground->win.is_on) return;
    const Camera *camera = &frame->stage->camera;
    double range = glms_vec3_distance(camera->eye, camera->target);
    vec3s middle = blend(camera->eye, camera->target, 2.3 * CONFETTI_REACH / range);
    vec3s half = v3(CONFETTI_REACH, 0.7 * CONFETTI_REACH, 0.7 * CONFETTI_REACH);
    confetti_compose(&ground->confetti,
                     (Region){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)},
                     frame->seconds - fmax(ground->win.changed_at, 0), frame->stage);
}

void playground_compose(Playground *ground, const Frame *frame) {
    Stage *stage = frame->stage;
    double gloom = frame->is_paused ? 0.15 : frame->is_over && !frame->progress->is_won ? 0.55 : 0;
    stage->gloom = ground->gloom = lerp(ground->gloom, gloom, closing(frame, 0.2));

    celebrate(ground, frame);
    cast_compose(&ground->actors, frame);
    bumpers_compose(&ground->bumpers, &ground->actors, frame);
    doors_compose(&ground->doors, &ground->actors, frame);
    goals_compose(&ground->goals, ground->doors.badges, frame);
    bursts_compose(&ground->bursts, frame->seconds, stage);
    hazards_compose(&ground->hazards, frame);
    arena_scenery_compose(&ground->scenery, ground->spec, stage);
}

Obstacle playground_shape(void *self, const ViewMoment *moment, size_t index, Vec3 foot) {
    const Playground *ground = self;
    return actor_shape(ground->spec, &moment->picture, index, foot);
}

#include "client/window/views/arena/view_state.h"

#include "client/window/views/arena/draw_actors.h"
#include "client/window/views/base/confetti.h"
#include "common/math/units.h"

#include <stdlib.h>

static const double CONFETTI_REACH = 7;

void *arena_view_create(const Scene *scene) {
    ArenaView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    const ArenaSpec *spec = view->spec = scene->spec;
    arena_scenery_build(&view->scenery, spec);
    actors_build(&view->actors, spec);
    goals_build(&view->goals);
    doors_build(&view->doors, spec);
    bumpers_build(&view->bumpers, spec);
    particles_build(&view->particles);
    view->hazards = hazards_build(spec);
    view->confetti = confetti_build();
    view->overhead = overhead_camera_make();
    view->pointed_at = NO_SEAT;
    return view;
}

void arena_view_destroy(void *self) {
    ArenaView *view = self;
    arena_scenery_free(&view->scenery);
    actors_free(&view->actors);
    goals_free(&view->goals);
    doors_free(&view->doors);
    bumpers_free(&view->bumpers);
    particles_free(&view->particles);
    hazards_free(&view->hazards);
    mesh_free(&view->confetti);
    free(view);
}

DrawContext arena_view_begin(ArenaView *view, const ViewFrame *frame, DrawList *draw_list) {
    bool is_first = !view->has_started || view->epoch != frame->game->epoch;
    double step = is_first ? 0 : frame->seconds - view->seconds;
    /* A paused game may still be stepped. */
    view->game_seconds += frame->game->status == STATUS_PAUSED
                              ? fmax(frame->render.tick - view->tick, 0) * TICK_SECONDS
                              : step;
    view->has_started = true;
    view->epoch = frame->game->epoch;
    view->seconds = frame->seconds;
    view->tick = frame->render.tick;
    DrawContext context = {
        .spec = view->spec,
        .progress = &((const ArenaState *)frame->render.after)->progress,
        .render = &frame->render,
        .seconds = frame->seconds,
        .step = step,
        .game_seconds = view->game_seconds,
        .decor_seconds = frame->decor_seconds,
        .is_first = is_first,
        .is_paused = frame->game->status == STATUS_PAUSED,
        .is_over = frame->game->status > STATUS_PAUSED,
        .draw_list = draw_list,
        .sound = frame->sound,
        .settings = frame->settings,
        .first_person_seat = NO_SEAT,
        .particles = &view->particles,
    };
    actors_update(&view->actors, &context);
    return context;
}

/* It falls well in front of the camera, where it is large enough to see at any distance. */
static void draw_confetti(ArenaView *view, const DrawContext *context) {
    toggle_update(&view->win, context->progress->is_won, context);
    if (!view->win.is_on) return;
    const Camera *camera = &context->draw_list->camera;
    double range = glms_vec3_distance(camera->eye, camera->target);
    vec3s middle = v3_lerp(camera->eye, camera->target, 2.3 * CONFETTI_REACH / range);
    vec3s half = v3(CONFETTI_REACH, 0.7 * CONFETTI_REACH, 0.7 * CONFETTI_REACH);
    confetti_draw(&view->confetti,
                  (Bounds){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)},
                  context->seconds - fmax(view->win.changed_at, 0), context->draw_list);
}

void arena_view_draw(ArenaView *view, const DrawContext *context) {
    DrawList *draw_list = context->draw_list;
    double gloom = context->is_paused                               ? 0.15
                   : context->is_over && !context->progress->is_won ? 0.55
                                                                    : 0;
    draw_list->dimming = view->gloom = lerp(view->gloom, gloom, smoothing_factor(context, 0.2));

    draw_confetti(view, context);
    actors_draw(&view->actors, context);
    bumpers_draw(&view->bumpers, &view->actors, context);
    doors_draw(&view->doors, &view->actors, context);
    goals_draw(&view->goals, view->doors.badges, context);
    particles_draw(&view->particles, context->seconds, draw_list);
    hazards_draw(&view->hazards, context);
    arena_scenery_draw(&view->scenery, view->spec, draw_list);
}

Collider arena_view_shape(void *self, const ViewFrame *frame, size_t index, Vec3 foot) {
    const ArenaView *view = self;
    return actor_shape(view->spec, &frame->render, index, foot);
}

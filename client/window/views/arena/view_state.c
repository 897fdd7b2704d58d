#include "client/window/views/arena/view_state.h"

#include "client/window/ui/labels.h"
#include "client/window/views/base/confetti.h"
#include "common/kinds/arena/arena.h"
#include "common/kinds/arena/text.h"
#include "common/math/units.h"

#include <stdio.h>
#include <stdlib.h>

static const double CONFETTI_RADIUS = 7;

/* How long the end of a game is acted out before a card may cover it. */
static const double WIN_SECONDS = 0.8, LOSS_SECONDS = 1.3;

/* The celebration of a win begins to die down after this long. */
static const double CHEERING_SECONDS = 6;

void *arena_view_create(const Scene *scene) {
    ArenaView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    const ArenaSpec *spec = view->spec = scene->spec;
    arena_scenery_build(&view->scenery, spec);
    actor_models_build(&view->actors.models, spec);
    pieces_build(&view->pieces, spec);
    particles_build(&view->particles);
    view->confetti = confetti_build();
    view->overhead = overhead_camera_make();
    view->pointed_at = view->first_person_seat = NO_SEAT;
    return view;
}

void arena_view_destroy(void *self) {
    ArenaView *view = self;
    arena_scenery_free(&view->scenery);
    actor_models_free(&view->actors.models);
    pieces_free(&view->pieces);
    particles_free(&view->particles);
    mesh_free(&view->confetti);
    free(view);
}

DrawContext arena_view_begin(ArenaView *view, const ViewFrame *frame, DrawList *list) {
    bool is_first = !view->has_started || view->epoch != frame->game->epoch;
    double step = is_first ? 0 : frame->seconds - view->seconds;
    /* A paused game may still be stepped one tick at a time. */
    view->game_seconds += frame->game->status == STATUS_PAUSED
                              ? fmax(frame->render.tick - view->tick, 0) * TICK_SECONDS
                              : step;
    view->has_started = true;
    view->epoch = frame->game->epoch;
    view->seconds = frame->seconds;
    view->tick = frame->render.tick;
    DrawContext ctx = {
        .spec = view->spec,
        .progress = arena_progress(&frame->render),
        .render = &frame->render,
        .seconds = frame->seconds,
        .step = step,
        .game_seconds = view->game_seconds,
        .decor_seconds = frame->decor_seconds,
        .is_first = is_first,
        .is_paused = frame->game->status == STATUS_PAUSED,
        .is_over = frame->game->status > STATUS_PAUSED,
        .list = list,
        .sound = frame->sound,
        .settings = frame->settings,
        .first_person_seat = NO_SEAT,
        .particles = &view->particles,
    };
    toggle_update(&view->win, ctx.progress->is_won, &ctx);
    toggle_update(&view->loss, frame->game->status == STATUS_LOST, &ctx);
    if (view->win.is_on && !list->reduces_motion)
        ctx.cheer = 1 - smoothstep(CHEERING_SECONDS, CONFETTI_SECONDS,
                                   fmin(ctx.seconds - view->win.changed_at, CONFETTI_SECONDS));
    if (view->loss.is_on && !list->reduces_motion)
        ctx.defeat = toggle_progress(&view->loss, &ctx, 0.7 * LOSS_SECONDS);
    if (arena_view_is_acting(view, frame)) list->is_moving = true;
    actors_update(&view->actors, &ctx);
    return ctx;
}

bool arena_view_is_acting(const void *self, const ViewFrame *frame) {
    const ArenaView *view = self;
    return !frame->settings->reduces_motion &&
           ((view->win.is_on && frame->seconds - view->win.changed_at < WIN_SECONDS) ||
            (view->loss.is_on && frame->seconds - view->loss.changed_at < LOSS_SECONDS));
}

/* The confetti falls at a fixed distance from the camera, so that it is large enough to see.
 * At the end it drops out of sight. */
static void draw_confetti(const ArenaView *view, const DrawContext *ctx) {
    if (ctx->cheer == 0) return;
    const Camera *camera = &ctx->list->camera;
    double range = glms_vec3_distance(camera->eye, camera->target);
    vec3s middle = v3_lerp(camera->eye, camera->target, 2.3 * CONFETTI_RADIUS / range);
    middle.y -= (float)(4 * CONFETTI_RADIUS * (1 - ctx->cheer));
    vec3s half = v3(CONFETTI_RADIUS, 0.7 * CONFETTI_RADIUS, 0.7 * CONFETTI_RADIUS);
    confetti_draw(&view->confetti,
                  (Bounds){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)},
                  ctx->seconds - view->win.changed_at, ctx->list);
}

void arena_view_draw(ArenaView *view, const DrawContext *ctx) {
    DrawList *list = ctx->list;
    double dimming = ctx->is_paused ? 0.15 : ctx->is_over && !ctx->progress->is_won ? 0.55 : 0;
    list->dimming = view->dimming = lerp(view->dimming, dimming, smoothing(ctx, 0.2));
    view->camera = list->camera;
    view->first_person_seat = ctx->first_person_seat;

    draw_confetti(view, ctx);
    actors_draw(&view->actors, ctx);
    pieces_draw(&view->pieces, &view->actors, ctx);
    particles_draw(&view->particles, ctx->seconds, list);
    arena_scenery_draw(&view->scenery, view->spec, list);
}

Collider arena_view_shape(void *self, const ViewFrame *frame, size_t index, Vec3 foot) {
    const ArenaView *view = self;
    return actor_shape(view->spec, &frame->render, index, foot);
}

bool arena_view_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    (void)action;
    const ArenaView *view = self;
    uint32_t needed = view->spec->needs_players, present = actors_count_players(&view->actors);
    if (needed < 2 || present >= needed || frame->game->status > STATUS_PAUSED) return false;
    card_text(ui, card, FORMAT(_("This puzzle needs %u players"), needed),
              (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true, .lines = 2});
    card_text(ui, card,
              frame->room->mode == MODE_RACE ? _("Race it in teams.")
              : frame->room->is_alone        ? _("Play it in a room where a friend can join you.")
                                             : _("Ask a friend to join you in this room."),
              dim_style(TEXT_SMALL, 6));
    return false;
}

static Counter counter_of(const char *name, size_t done, uint32_t count) {
    Counter counter = {.name = name};
    snprintf(counter.text, sizeof counter.text, "%zu/%u", done, count);
    return counter;
}

/* A single pad is the finish, which needs no counting. The pads take the place of the keys once
 * those have been found. */
size_t arena_view_counters(void *self, const ViewFrame *frame, Counter *counters) {
    const ArenaSpec *spec = ((const ArenaView *)self)->spec;
    const ArenaProgress *progress = arena_progress(&frame->render);
    uint32_t keys = arena_key_count(spec), gems = arena_count(spec, PIECE_GEM) - keys,
             pads = arena_count(spec, PIECE_PAD);
    size_t found_keys = 0, count = 0;
    for (uint32_t i = 0; i < gems + keys; i++)
        found_keys += progress->gems[i] && arena_pieces(spec, PIECE_GEM)[i].signal_id;
    if (gems > 0)
        counters[count++] =
            counter_of(_("Gems"), count_true(progress->gems, gems + keys) - found_keys, gems);
    if (pads > 1 && found_keys == keys)
        counters[count++] = counter_of(_("Goals"), count_true(progress->pads, pads), pads);
    else if (keys > 0)
        counters[count++] = counter_of(_("Door keys"), found_keys, keys);
    return count;
}

bool arena_view_button(Ui *ui, Rect bar, Button spec) {
    spec.icon = ICON_EYE;
    spec.look = LOOK_RAISED;
    double width = fmin(bar.width, button_width(ui, spec) + 2 * PADDING);
    return button(ui, rect_centred(bar, width, bar.height), spec);
}

Abilities arena_view_abilities(const ArenaView *view, const ViewFrame *frame) {
    const MoverParams *params = mover_params(&frame->render);
    if (view->spec->controller == CONTROLLER_WALKER)
        return (Abilities){params->run_speed > params->walk_speed, params->jump_speed > 0};
    if (view->spec->controller == CONTROLLER_RIGID_WALKER)
        return (Abilities){params->run_factor > 1, params->jump_impulse > 0};
    return (Abilities){0};
}

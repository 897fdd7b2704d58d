#include "client/window/views/arena/view_state.h"

#include "client/window/ui/labels.h"
#include "client/window/views/base/confetti.h"
#include "common/kinds/arena/arena.h"
#include "common/kinds/arena/text.h"
#include "common/math/units.h"

#include <stdio.h>
#include <stdlib.h>

static const double CONFETTI_RADIUS = 7;

/* This is about the length of the briefest tap that a finger makes. */
static const double MIN_PRESS_SECONDS = 0.08;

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
    view->pointed_at = NO_SEAT;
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
    actors_update(&view->actors, &ctx);
    return ctx;
}

/* The confetti falls at a fixed distance from the camera, so that it is large enough to see. */
static void draw_confetti(ArenaView *view, const DrawContext *ctx) {
    toggle_update(&view->win, ctx->progress->is_won, ctx);
    if (!view->win.is_on) return;
    const Camera *camera = &ctx->list->camera;
    double range = glms_vec3_distance(camera->eye, camera->target);
    vec3s middle = v3_lerp(camera->eye, camera->target, 2.3 * CONFETTI_RADIUS / range);
    vec3s half = v3(CONFETTI_RADIUS, 0.7 * CONFETTI_RADIUS, 0.7 * CONFETTI_RADIUS);
    confetti_draw(&view->confetti,
                  (Bounds){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)},
                  ctx->seconds - fmax(view->win.changed_at, 0), ctx->list);
}

void arena_view_draw(ArenaView *view, const DrawContext *ctx) {
    DrawList *list = ctx->list;
    double dimming = ctx->is_paused ? 0.15 : ctx->is_over && !ctx->progress->is_won ? 0.55 : 0;
    list->dimming = view->dimming = lerp(view->dimming, dimming, smoothing(ctx, 0.2));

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
    card_text(ui, card, FORMAT(_("This level takes %u players"), needed),
              (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true, .lines = 2});
    card_text(
        ui, card,
        frame->room->mode == MODE_RACE
            ? _("Race it in teams, which the room's owner makes in the line-up.")
            : _("Ask a friend to join this room. To open one to friends, choose “Host for friends” "
                "on the start screen, and then “Invite”."),
        dim_style(TEXT_SMALL, 6));
    return false;
}

size_t arena_view_counters(void *self, const ViewFrame *frame, Counter *counters) {
    const ArenaView *view = self;
    const ArenaProgress *progress = arena_progress(&frame->render);
    const struct {
        const char *name;
        const bool *flags;
        uint32_t count;
    } goals[] = {{_("Gems"), progress->gems, arena_count(view->spec, PIECE_GEM)},
                 {_("Pads"), progress->pads, arena_count(view->spec, PIECE_PAD)}};
    Counter *next = counters;
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        if (goals[i].count == 0) continue;
        next->name = goals[i].name;
        snprintf(next->text, sizeof next->text, "%u/%u",
                 (uint32_t)count_true(goals[i].flags, goals[i].count), goals[i].count);
        next++;
    }
    return (size_t)(next - counters);
}

double extend_press(KeyPress *press, double direction, double seconds) {
    if (direction != 0 && direction != press->direction) *press = (KeyPress){direction, seconds};
    if (direction == 0 && seconds - press->began_at >= MIN_PRESS_SECONDS) press->direction = 0;
    return press->direction;
}

Vec3 arena_view_move_keys(ArenaView *view, double seconds, Ui *ui) {
    HeldKeys keys = ui_held_keys(ui);
    return vec(extend_press(&view->input.right, keys.x, seconds), 0,
               extend_press(&view->input.forward, keys.z, seconds));
}

typedef enum { ONLY_BALLS, ONLY_CRATES, BOTH } BodyKinds;

static BodyKinds bodies_of(const ArenaSpec *spec) {
    uint32_t crates = 0, count = arena_count(spec, PIECE_BODY);
    for (uint32_t i = 0; i < count; i++) crates += arena_pieces(spec, PIECE_BODY)[i].is_crate;
    return crates == 0 ? ONLY_BALLS : crates == count ? ONLY_CRATES : BOTH;
}

const char *piece_label(const ArenaSpec *spec, PieceType type, const Piece *piece) {
    static const char *const for_players[] = {
        [PAD_STAY] = N_("Finish"), [PAD_STOP] = N_("Stop here")};
    static const char *const for_bodies[][BOTH + 1] = {
        [PAD_STAY] = {N_("Ball here"), N_("Crate here"), N_("Ball or crate here")},
        [PAD_TOUCH] = {N_("Roll a ball through"), N_("Push a crate through"),
                       N_("Ball or crate through")},
        [PAD_STOP] = {N_("Stop a ball here"), N_("Stop a crate here"),
                      N_("Stop a ball or crate here")},
    };
    static const char *const for_plates[] = {N_("Balls only"), N_("Crates only"),
                                             N_("Balls and crates only")};
    static const char *const for_any[] = {N_("Ball or player"), N_("Crate or player"),
                                          N_("Anything here")};
    if (type == PIECE_PLATE && piece->by == BY_BODY) return for_plates[bodies_of(spec)];
    if (type == PIECE_PLATE) return piece->by == BY_PLAYER ? N_("Players only") : NULL;
    if (piece->by == BY_BODY) return for_bodies[piece->needs][bodies_of(spec)];
    if (piece->by == BY_ANY && piece->needs == PAD_STAY) return for_any[bodies_of(spec)];
    return for_players[piece->needs];
}

#include "client/window/views/crossing/view.h"

#include "client/window/views/base/confetti.h"
#include "client/window/views/crossing/draw.h"
#include "client/window/views/crossing/input.h"
#include "client/window/views/crossing/mini_view.h"
#include "client/window/views/crossing/pointing.h"
#include "client/window/views/crossing/view_state.h"

#include <stdio.h>
#include <stdlib.h>

static Mesh build_ring(uint32_t colour) {
    MeshBuilder model = {0};
    mesh_add_ring(&model, matrix_ts(v3(0, 0.04, 0), v3_splat(0.74)), 0.075, 1, rgb(colour));
    return mesh_build(&model);
}

static Mesh build_ball(void) {
    MeshBuilder model = {.faceted = true};
    mesh_add_sphere(&model, glms_mat4_identity(), v3_splat(1));
    return mesh_build(&model);
}

static HeldItem held_item_of(const CrossingView *view, uint32_t role) {
    const CrossingSpec *puzzle = view->puzzle;
    for (uint32_t other = 0; puzzle->roles[role].rows && other < puzzle->role_count; other++)
        if (!puzzle->roles[other].rows)
            return puzzle->setting == SETTING_BRIDGE ? HOLDS_LANTERN : HOLDS_OAR;
    return HOLDS_NOTHING;
}

static void *create(const Scene *scene) {
    CrossingView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    view->scene = scene;
    view->puzzle = scene->spec;
    view->picked = view->chosen = PICK_NOTHING;
    view->abbreviations = abbreviations_for(view->puzzle);
    for (uint32_t role = 0; role < view->puzzle->role_count; role++) {
        view->figures[role] =
            figure_build(&view->puzzle->roles[role].looks, held_item_of(view, role));
        view->sum_labels[role] = sum_label(view->puzzle, role);
    }
    view->pick_ring = build_ring(0xFFD65A);
    view->loss_ring = build_ring(0xFF3B24);
    view->hint_ring = build_ring(HINT_COLOUR);
    view->confetti = confetti_build();
    view->ball = build_ball();
    return view;
}

static void destroy(void *self) {
    CrossingView *view = self;
    scenery_free(&view->scenery);
    boat_free(&view->boat);
    bridge_free(&view->bridge);
    for (uint32_t role = 0; role < view->puzzle->role_count; role++)
        figure_free(&view->figures[role]);
    portraits_free(&view->portraits);
    mesh_free(&view->pick_ring);
    mesh_free(&view->loss_ring);
    mesh_free(&view->hint_ring);
    map_free(&view->map);
    mesh_free(&view->confetti);
    mesh_free(&view->ball);
    free(view);
}

static size_t counters(void *self, const ViewFrame *frame, Counter *shown) {
    const CrossingView *view = self;
    const CrossingState *crossing = frame->game->state;
    CostUnit unit = scene_cost_unit(view->scene);
    uint32_t limit = view->puzzle->max_cost,
             left = limit > crossing->cost ? limit - crossing->cost : 0;
    shown->name = limit == 0             ? cost_heading(unit)
                  : unit == UNIT_MINUTES ? _("Minutes left")
                                         : _("Crossings left");
    snprintf(shown->text, sizeof shown->text, "%u", limit == 0 ? crossing->cost : left);
    return 1;
}

static void render_portraits(void *self, Renderer *renderer, bool were_lost) {
    CrossingView *view = self;
    if (were_lost) portraits_free(&view->portraits);
    portraits_render(&view->portraits, view->puzzle, view->figures, renderer);
}

static void draw_portrait(const void *self, uint32_t role, Ui *ui, Rect box) {
    const CrossingView *view = self;
    portraits_draw(&view->portraits, view->puzzle, role, ui, box);
}

static bool prepare_map(void *self, Error *err) {
    CrossingView *view = self;
    return map_prepare(&view->map, view->scene, err);
}

static void draw_map(void *self, const ViewFrame *frame, Ui *ui, Rect area) {
    map_draw(&((CrossingView *)self)->map, frame, ui, area);
}

const View crossing_window_view = {
    .kind = "crossing",
    .heading = N_("River crossings"),
    .controls =
        {[DEVICE_KEYBOARD] =
             N_("Click a figure to take it along, or drag it. You can also press its "
                "number, or choose it with the arrows and press {act}."),
         [DEVICE_GAMEPAD] =
             N_("Choose a figure with the left stick, and press {act} to take it along."),
         [DEVICE_TOUCH] =
             N_("Tap a figure to take it along, or drag it. Then tap Go. Pinch to look closer.")},
    .tips = (const Tip[]){{"board",
                           {[DEVICE_KEYBOARD] = N_("Click a figure to take it along"),
                            [DEVICE_GAMEPAD] =
                                N_("Choose a figure with the left stick, and press {act}"),
                            [DEVICE_TOUCH] = N_("Tap a figure to take it along")},
                           .action = MSG_BOARD},
                          {"sail",
                           {N_("When they are ready to cross, press the big button")},
                           .ends_on_turn = true},
                          {0}},
    .create = create,
    .destroy = destroy,
    .draw = crossing_view_draw,
    .render_portraits = render_portraits,
    .draw_portrait = draw_portrait,
    .draw_mini = mini_view_draw,
    .buttons = crossing_view_buttons,
    .handle = crossing_view_handle,
    .is_acting = crossing_view_is_acting,
    .point_at = crossing_view_point_at,
    .locate = crossing_view_locate,
    .counters = counters,
    .prepare_map = prepare_map,
    .draw_map = draw_map,
};

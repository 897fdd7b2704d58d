#include "client/window/views/forces/view.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/lawn.h"
#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/base/world_labels.h"
#include "common/kinds/forces/state.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const ForcesSpec *spec;
    Mesh box, puck;
    Lawn lawn;
    OrbitCamera orbit;
    double amount, ticks; /* of the user's next push */
} ForcesView;

static uint32_t mode_hex(ForceMode mode) {
    return (uint32_t[]){0xE2683C, 0xE9A823, 0x2F86DB, 0x9B62D6}[mode];
}

static const double DECK_HEIGHT = 0.06, MAX_RADIUS = 0.46;

/* The space beyond the end of a lane that holds its numbers, in metres. */
static const double LABEL_SPACE = 5.5;

/* A puck looks like a balance weight. Its mesh has radius 1, and stands on the origin. */
static Mesh build_puck(void) {
    MeshBuilder model = {0};
    vec3s white = v3_splat(1);
    mesh_add_cone(&model, matrix_ts(v3(0, 0.55, 0), v3(1, 0.55, 1)), 0.86, white);
    mesh_add_cone(&model, matrix_ts(v3(0, 1.25, 0), v3(0.26, 0.2, 0.26)), 1, white);
    mesh_add_sphere(&model, matrix_ts(v3(0, 1.55, 0), v3(0.45, 0.3, 0.45)), white);
    return mesh_build(&model);
}

static Bounds lane_bounds(double length) {
    return (Bounds){v3(-LANE_BEHIND - 2, 0, lane_start(LANE_COUNT - 1).z - 0.6),
                    v3(length + LABEL_SPACE, 0, 1.8)};
}

static void add_block(const ForcesView *view, vec3s middle, vec3s half, vec3s colour,
                      DrawList *list) {
    bool is_flat = half.y < DECK_HEIGHT;
    draw_list_add(list, (DrawItem){&view->box, matrix_ts(middle, half), .tint = colour,
                                   .casts_no_shadow = is_flat, .has_grid = half.x > 1});
}

static void draw_lane(const ForcesView *view, size_t lane, double length, DrawList *list) {
    double z = lane_start(lane).z, half_width = LANE_SPACING * 0.47;
    double first = -LANE_BEHIND - MAX_RADIUS, last = length + MAX_RADIUS;
    vec3s colour = rgb(mode_hex(lane_mode(lane)));
    add_block(view, v3((first + last) / 2, DECK_HEIGHT / 2, z),
              v3((last - first) / 2, DECK_HEIGHT / 2, half_width),
              v3_lerp(rgb(0xF1EBDB), colour, 0.1), list);
    add_block(view, v3(last + 0.08, 0.16, z), v3(0.08, 0.16, half_width), colour, list);
    add_block(view, v3(first - 0.08, 0.16, z), v3(0.08, 0.16, half_width), colour, list);
    draw_list_line(list, v3(0, DECK_HEIGHT + 0.01, z - half_width),
                   v3(0, DECK_HEIGHT + 0.01, z + half_width), (LineStyle){.colour = rgb(0x23343F)});
}

/* All pucks have the same density, and the heaviest just fits its lane. */
static double radius_of(const ForcesState *state, size_t lane) {
    double heaviest = 0;
    for (size_t i = 0; i < MASS_COUNT; i++) heaviest = fmax(heaviest, lane_mass(state, i));
    return MAX_RADIUS * cbrt(lane_mass(state, lane) / heaviest);
}

static void draw_puck(const ForcesView *view, const RenderState *render, size_t lane,
                      DrawList *list) {
    const ForcesState *before = render->before, *after = render->after;
    double radius = radius_of(after, lane), z = lane_start(lane).z;
    double x = lerp(before->pucks[lane].distance, after->pucks[lane].distance, render->alpha);
    vec3s colour = rgb(mode_hex(lane_mode(lane))), foot = v3(x, DECK_HEIGHT, z);
    draw_list_add(list, (DrawItem){&view->puck, matrix_ts(foot, v3_splat(radius)), .gloss = 0.6,
                                   .tint = colour});
    draw_list_line(list, v3(0, DECK_HEIGHT + 0.01, z), v3_offset(foot, 0, 0.01, 0),
                   (LineStyle){colour, 4, .transparency = 0.35});

    bool is_held = force_modes[lane_mode(lane)].is_held;
    if (!is_held || after->ticks_pushed == after->push.ticks || after->push.amount == 0) return;
    double way = after->push.amount > 0 ? 1 : -1;
    vec3s tip = v3_offset(foot, -way * radius, radius / 2, 0);
    draw_list_arrow(list, v3_offset(tip, -way * 0.8, 0, 0), tip,
                    (LineStyle){rgb(0x23343F), .width = 3});
}

static void draw(void *self, const ViewFrame *frame, DrawList *list) {
    ForcesView *view = self;
    double length = ((const ForcesState *)frame->render.after)->parameters.lane_length;
    Bounds lanes = lane_bounds(length);
    /* A narrow window has spare height, and a steeper view uses it to space out the labels. */
    view->orbit.home.pitch = list->camera.aspect < 1.5 ? 75 : 50;
    orbit_camera_fit(&view->orbit, lanes, frame, list->camera.aspect);
    orbit_camera_update(&view->orbit, frame, list);
    list->shadow_centre = v3_lerp(lanes.low, lanes.high, 0.5);
    list->shadow_radius = glms_vec3_distance(lanes.low, lanes.high) / 2;
    if (frame->game->status == STATUS_PAUSED) list->dimming = 0.3;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        draw_puck(view, &frame->render, lane, list);
        draw_lane(view, lane, length, list);
    }
    lawn_draw(&view->lawn, list);
}

enum { LABEL_SIDE = 7, WIDE_WINDOW = 1000 };

typedef enum { RIGHT_OF_POINT, LEFT_OF_POINT } Side;

/* Unlike world labels, these never move to avoid each other, because each belongs to one lane. */
static void label_at(const ForcesView *view, Ui *ui, vec3s point, Side side, const char *text,
                     TextStyle style, uint32_t background) {
    vec2s at;
    if (!world_to_screen(&view->orbit.camera, ui, point, &at)) return;
    double width = ui_measure(ui, text, style, 0).width + 2 * LABEL_SIDE, height = style.size + 6;
    Rect frame = {round(side == LEFT_OF_POINT ? at.x - width : at.x), round(at.y - height / 2),
                  width, height};
    ui_box(ui, frame, background, 6);
    frame.x += LABEL_SIDE;
    ui_label(ui, frame, text, style);
}

static void label_mode(const ForcesView *view, size_t first_lane, Ui *ui) {
    const ForceModeInfo *mode = &force_modes[lane_mode(first_lane)];
    const char *text = FORMAT(_("%s, in %s:   Δv = %s, %s"), _(mode->label), mode->unit,
                              mode->formula, mode->is_held ? _("each tick") : _("once"));
    label_at(view, ui, v3(-LANE_BEHIND - 0.6, 0, lane_start(first_lane).z + 1.25), RIGHT_OF_POINT,
             text, bold_style(TEXT_SMALL, WHITE), COLOUR_DARK);
}

static void label_lane(const ForcesView *view, const ForcesState *state, size_t lane, Ui *ui) {
    TextStyle style = {11, COLOUR_TEXT, .bold = true};
    double z = lane_start(lane).z;
    const char *text = FORMAT("%.3g kg", lane_mass(state, lane));
    label_at(view, ui, v3(-LANE_BEHIND - 0.8, 0, z), LEFT_OF_POINT, text, style, COLOUR_CARD);
    bool shows_product =
        force_modes[lane_mode(lane)].is_held && state->push.ticks > 1 && ui->width >= WIDE_WINDOW;
    text = shows_product ? FORMAT("Δv %.3g × %u = %.4g m/s", lane_change_per_tick(state, lane),
                                  state->push.ticks, lane_change(state, lane))
                         : FORMAT("Δv %.4g m/s", lane_change(state, lane));
    label_at(view, ui, v3(state->parameters.lane_length + 0.8, 0, z), RIGHT_OF_POINT, text, style,
             COLOUR_CARD);
}

static void draw_labels(const ForcesView *view, const ViewFrame *frame, Ui *ui) {
    ui->draws_beneath = true;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        if (lane % MASS_COUNT == 0) label_mode(view, lane, ui);
        label_lane(view, frame->render.after, lane, ui);
    }
    ui->draws_beneath = false;
}

static void *create(const Scene *scene) {
    ForcesView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    view->spec = scene->spec;
    view->amount = view->spec->opening.amount;
    view->ticks = view->spec->opening.ticks;
    view->orbit = orbit_camera_make(0, 50, 25);
    view->orbit.field_of_view = 20;
    Bounds lanes = lane_bounds(view->spec->parameters.lane_length);
    MeshBuilder model = {0};
    mesh_add_box(&model, glms_mat4_identity(), v3_splat(1));
    view->box = mesh_build(&model);
    view->puck = build_puck();
    view->lawn = lawn_build((Bounds){v3_offset(lanes.low, 0, 0, -0.6), lanes.high}, false);
    return view;
}

static void destroy(void *self) {
    ForcesView *view = self;
    mesh_free(&view->box);
    mesh_free(&view->puck);
    lawn_free(&view->lawn);
    free(view);
}

static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    const ForcesView *view = self;
    *action = (Message){MSG_PUSH, .push = {view->amount, (uint32_t)view->ticks}};
    return button(ui, *bar,
                  (Button){"push", _("Push"), true, .dimmed = !frame->may_play, .key = BIND_ACT});
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    (void)action;
    ForcesView *view = self;
    if (!frame->may_play) return false;
    Push initial = view->spec->opening;
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"amount", _("Amount, F"), NULL, fmin(initial.amount, 0),
                    fmax(initial.amount, 20), initial.amount, .step = 0.5},
           &view->amount);
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"ticks", _("Held for"), view->ticks == 1 ? _(" tick") : _(" ticks"), 1,
                    fmax(initial.ticks, 2 * TICKS_PER_SECOND), initial.ticks, .step = 1},
           &view->ticks);
    card_text(ui, card,
              _("A tick, dt, is 0.02 s. Held for 50 of them, a force does what an impulse does at "
                "once. Try 1 tick."),
              dim_style(TEXT_SMALL, 4));
    return false;
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    ForcesView *view = self;
    draw_labels(view, frame, ui);
    orbit_camera_handle(&view->orbit, ui);
    orbit_camera_move_keys(&view->orbit, ui);
    return false;
}

static size_t counters(void *self, const ViewFrame *frame, Counter *shown) {
    (void)self;
    const ForcesState *state = frame->render.after;
    shown[0].name = "F";
    snprintf(shown[0].text, sizeof shown[0].text, "%.4g", state->push.amount);
    shown[1].name = _("Ticks");
    snprintf(shown[1].text, sizeof shown[1].text, "%u", state->ticks_pushed);
    return 2;
}

const View forces_window_view = {
    .kind = "forces",
    .heading = N_("Forces"),
    .controls = {N_("Set the amount, and press {act} to push. Drag to look around.")},
    .tips = (const Tip[]){{"push",
                           {N_("Set the amount at the right, and press {act} to push")},
                           .action = MSG_PUSH},
                          {0}},
    .camera_offset = offsetof(ForcesView, orbit),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .counters = counters,
};

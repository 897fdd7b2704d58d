#include "client/window/views/forces/view.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/button_bar.h"
#include "client/window/views/base/lawn.h"
#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/base/panel_rows.h"
#include "client/window/views/base/world_labels.h"
#include "common/kinds/forces/state.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const ForcesSpec *spec;
    Mesh box, puck;
    Lawn lawn;
    OrbitCamera orbit;
    double amount, seconds; /* of the user's next push */
    bool shows_more;
    bool has_lane_labels; /* The window is large enough for each lane to have its own. */
} ForcesView;

static uint32_t mode_hex(ForceMode mode) {
    return (uint32_t[]){0xE2683C, 0xE9A823, 0x2F86DB, 0x9B62D6}[mode];
}

static const double DECK_HEIGHT = 0.06, MAX_RADIUS = 0.46;

/* The space beyond each end of a lane that holds its numbers, in metres. */
static const double LABEL_SPACE = 3;

/* A puck looks like a balance weight. Its mesh has radius 1, and stands on the origin. */
static Mesh build_puck(void) {
    MeshBuilder model = {0};
    vec3s white = v3_splat(1);
    mesh_add_cone(&model, matrix_ts(v3(0, 0.55, 0), v3(1, 0.55, 1)), 0.86, white);
    mesh_add_cone(&model, matrix_ts(v3(0, 1.25, 0), v3(0.26, 0.2, 0.26)), 1, white);
    mesh_add_sphere(&model, matrix_ts(v3(0, 1.55, 0), v3(0.45, 0.3, 0.45)), white);
    return mesh_build(&model);
}

static Bounds lane_bounds(double length, bool has_labels) {
    double beyond = has_labels ? LABEL_SPACE : 0.6;
    return (Bounds){v3(-LANE_BEHIND - beyond, 0, lane_start(LANE_COUNT - 1).z - 0.6),
                    v3(length + beyond, 0, 1.8)};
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
    Bounds lanes = lane_bounds(length, view->has_lane_labels);
    /* A steeper view spaces out the labels, which a small or a narrow window needs. */
    view->orbit.home.pitch = list->camera.aspect < 1.5 || !view->has_lane_labels ? 75 : 55;
    orbit_camera_fit(&view->orbit, lanes, frame, list->camera.aspect);
    list->camera.far_plane = 600 + 2 * view->orbit.current.distance;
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

/* Labels. Each belongs to one lane or one group of lanes, so none moves to avoid another. */

/* Each text follows the mode's name. */
static const struct {
    const char *summary, *formula;
    bool divides_by_mass;
} modes[FORCE_MODE_COUNT] = {
    [FORCE_MODE_FORCE] = {N_("a long push"), N_("strength × time ÷ mass"), true},
    [FORCE_MODE_ACCELERATION] = {N_("a long push, whatever the mass"), N_("strength × time"),
                                 false},
    [FORCE_MODE_IMPULSE] = {N_("one kick"), N_("strength ÷ mass"), true},
    [FORCE_MODE_VELOCITY_CHANGE] = {N_("one kick, whatever the mass"), N_("just the strength"),
                                    false},
};

/* `side` is 1 for a label to the right of the point, and -1 for one to its left. */
static bool label_beside(const ForcesView *view, Ui *ui, vec3s point, int side, const char *text,
                         uint32_t dot) {
    vec2s at;
    if (!world_to_screen(&view->orbit.camera, ui, point, &at)) return false;
    Rect frame = world_label_size(ui, text, dot);
    frame.x = round(side < 0 ? at.x - frame.width : at.x);
    frame.y = round(at.y - frame.height / 2);
    if (!world_label_fits(ui, frame)) return false;
    world_label_draw(ui, frame, text, dot);
    return true;
}

static void label_mode(const ForcesView *view, size_t first_lane, Ui *ui) {
    ForceMode mode = lane_mode(first_lane);
    vec3s point = v3(-LANE_BEHIND - 0.6, 0, lane_start(first_lane).z + 1.2);
    const char *name = _(force_modes[mode].label);
    if (!label_beside(view, ui, point, 1, FORMAT(_("%s: %s"), name, _(modes[mode].summary)),
                      mode_hex(mode)))
        label_beside(view, ui, point, 1, name, mode_hex(mode));
}

/* Whether the lanes are far enough apart on the screen for every one to have its labels. */
static bool lanes_have_space(const ForcesView *view, Ui *ui) {
    vec2s first, second;
    return world_to_screen(&view->orbit.camera, ui, v3_from_vec(lane_start(0)), &first) &&
           world_to_screen(&view->orbit.camera, ui, v3_from_vec(lane_start(1)), &second) &&
           glms_vec2_distance(first, second) >= world_label_size(ui, "", 0).height + 1;
}

static void draw_labels(const ForcesView *view, const ForcesState *state, Ui *ui) {
    for (size_t lane = 0; lane < LANE_COUNT; lane += MASS_COUNT) label_mode(view, lane, ui);
    if (!view->has_lane_labels || !lanes_have_space(view, ui)) return;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        double z = lane_start(lane).z;
        label_beside(view, ui, v3(-LANE_BEHIND - 0.8, 0, z), -1,
                     FORMAT("%.3g kg", lane_mass(state, lane)), 0);
        label_beside(view, ui, v3(state->parameters.lane_length + 0.8, 0, z), 1,
                     FORMAT("%.4g m/s", lane_change(state, lane)), 0);
    }
}

static void *create(const Scene *scene) {
    ForcesView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    view->spec = scene->spec;
    view->amount = view->spec->opening.amount;
    view->seconds = view->spec->opening.ticks * TICK_SECONDS;
    view->has_lane_labels = true;
    view->orbit = orbit_camera_make(0, 50, 25);
    view->orbit.field_of_view = 20;
    Bounds lanes = lane_bounds(view->spec->parameters.lane_length, true);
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
    enum { MORE, PUSH };
    ForcesView *view = self;
    const Button row[] = {
        [MORE] = {"more", _("More"), .is_chosen = view->shows_more, .icon = ICON_SLIDERS},
        [PUSH] = {"push", _("Push"), true, .key = BIND_ACT},
    };
    int pressed = button_bar(ui, *bar, row, frame->may_play ? 2 : 1);
    if (pressed == MORE) view->shows_more = !view->shows_more;
    uint32_t ticks = (uint32_t)lround(view->seconds / TICK_SECONDS);
    *action = (Message){MSG_PUSH, .push = {view->amount, ticks}};
    return pressed == PUSH;
}

static void push_sliders(ForcesView *view, Ui *ui, Card *card) {
    Push initial = view->spec->opening;
    double seconds = initial.ticks * TICK_SECONDS;
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"amount", _("Strength"), NULL, fmin(initial.amount, 0),
                    fmax(initial.amount, 20), initial.amount, .step = 0.5},
           &view->amount);
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"ticks", _("A long push lasts"), " s", TICK_SECONDS, fmax(seconds, 2), seconds,
                    .step = TICK_SECONDS},
           &view->seconds);
    panel_note(ui, card, _("A push of one second does as much as one kick. Try a shorter one."));
    panel_divider(ui, card);
}

static void mode_readings(const ForcesState *state, size_t first_lane, Ui *ui, Card *card) {
    ForceMode mode = lane_mode(first_lane);
    card_row(card, 0);
    card_text(ui, card, FORMAT(_("%s: %s"), _(force_modes[mode].label), _(modes[mode].formula)),
              (TextStyle){TEXT_SMALL, COLOUR_TEXT, .bold = true, .lines = 3});
    for (size_t lane = first_lane; lane < first_lane + MASS_COUNT; lane++) {
        double mass = lane_mass(state, lane);
        Buffer sum = {0};
        buffer_printf(&sum, "%.4g", state->push.amount);
        if (force_modes[mode].is_held)
            buffer_printf(&sum, " × %g", state->push.ticks * TICK_SECONDS);
        if (modes[mode].divides_by_mass) buffer_printf(&sum, " ÷ %.3g", mass);
        if (force_modes[mode].is_held || modes[mode].divides_by_mass)
            buffer_printf(&sum, " = %.4g", lane_change(state, lane));
        buffer_append_text(&sum, " m/s");
        panel_reading(ui, card, 0, FORMAT("%.3g kg", mass), buffer_text(&sum));
        buffer_free(&sum);
    }
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    (void)action;
    ForcesView *view = self;
    if (!view->shows_more) return false;
    panel_heading(ui, card, _("The push"), &view->shows_more);
    if (frame->may_play) push_sliders(view, ui, card);
    panel_note(ui, card, _("This is the speed that each puck gains."));
    for (size_t lane = 0; lane < LANE_COUNT; lane += MASS_COUNT)
        mode_readings(frame->render.after, lane, ui, card);
    return false;
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    ForcesView *view = self;
    view->has_lane_labels = !ui_is_narrow(ui) && !ui_is_low(ui);
    draw_labels(view, frame->render.after, ui);
    orbit_camera_handle(&view->orbit, ui);
    orbit_camera_move_keys(&view->orbit, ui);
    return false;
}

static size_t counters(void *self, const ViewFrame *frame, Counter *shown) {
    (void)self;
    const ForcesState *state = frame->render.after;
    shown[0].name = _("Strength");
    snprintf(shown[0].text, sizeof shown[0].text, "%.4g", state->push.amount);
    return 1;
}

const View forces_window_view = {
    .kind = "forces",
    .heading = N_("Forces"),
    .controls = {[DEVICE_KEYBOARD] = N_("Press {act} to push all the pucks. More changes the push, "
                                        "and shows the numbers. Drag to look around."),
                 [DEVICE_GAMEPAD] = N_("Press {act} to push all the pucks. More changes the push, "
                                       "and shows the numbers. The sticks look around."),
                 [DEVICE_TOUCH] = N_("Tap Push to push all the pucks. More changes the push, and "
                                     "shows the numbers. Drag to look around, and pinch to zoom.")},
    .tips = (const Tip[]){{"push",
                           {[DEVICE_KEYBOARD] = N_("Press {act} to push. Which goes furthest?"),
                            [DEVICE_TOUCH] = N_("Tap Push. Which goes furthest?")},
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

#include "client/window/views/range/view.h"

#include "client/window/views/base/button_bar.h"
#include "client/window/views/base/confetti.h"
#include "client/window/views/base/panel_rows.h"
#include "client/window/views/range/aim.h"
#include "client/window/views/range/aim_fields.h"
#include "client/window/views/range/flights.h"
#include "client/window/views/range/methods.h"
#include "client/window/views/range/scenery.h"

#include <stdio.h>
#include <stdlib.h>

/* The lawn's horizon is not much further than this. */
static const float MAX_FRAMED_DISTANCE = 150;
/* The last target has flown apart, or the last ball has lain still, for a moment by then. */
static const double ENDING_SECONDS = BURST_SECONDS + 0.3;

static Bounds include_point(Bounds bounds, Vec3 point) {
    vec3s at = glms_vec3_clamp(v3_from_vec(point), -MAX_FRAMED_DISTANCE, MAX_FRAMED_DISTANCE);
    return (Bounds){glms_vec3_minv(bounds.low, at), glms_vec3_maxv(bounds.high, at)};
}

static Bounds play_bounds(const RangeSpec *spec, const Arc *arc) {
    vec3s from = v3_from_vec(spec->from);
    Bounds bounds = {v3(from.x - 1.2, 0, from.z - 1.5), v3_offset(from, 4, 3, 1.5)};
    bounds = include_point(include_point(bounds, spec->level.aabb.min), spec->level.aabb.max);
    if (range_is_sandbox(spec)) {
        bounds = include_point(bounds, vec_mul_add(exact_apex(arc), VEC_UP, 1));
        bounds = include_point(bounds, arc_exact(arc, arc_exact_flight_seconds(arc)));
    } else {
        /* Leave room for a high shot. */
        bounds.high.y = fmaxf(bounds.high.y, 0.25F * (bounds.high.x - bounds.low.x));
    }
    bounds.high.x += 1;
    bounds.low.y = 0;
    return bounds;
}

/* The camera looks from the side if everything is in a row, and otherwise more from behind the
 * launcher. In an upright window it goes further behind and higher, to make the range larger. */
static void aim_camera(RangeView *view, const ViewFrame *frame, Bounds play, DrawList *list) {

    bool is_wide = range_is_wide(view->spec), is_upright = list->camera.aspect < 1;
    view->orbit.home.yaw = is_wide ? (is_upright ? 52 : 33) : (is_upright ? 32 : 10);
    view->orbit.home.pitch = is_wide ? (is_upright ? 34 : 22) : (is_upright ? 24 : 17);
    orbit_camera_fit(&view->orbit, play, frame, list->camera.aspect);
    list->camera.far_plane = 600 + 2 * view->orbit.current.distance;
    orbit_camera_update(&view->orbit, frame, list);
    list->shadow_centre = v3_lerp(play.low, play.high, 0.5);
    list->shadow_centre.y = 0;
    list->shadow_radius = glms_vec3_distance(play.low, play.high) / 2 + 3;
}

static bool is_acting(const void *self, const ViewFrame *frame) {
    const RangeView *view = self;
    return !frame->settings->reduces_motion && frame->game->status > STATUS_PAUSED &&
           view->playing_until > 0 && frame->seconds - view->playing_until < ENDING_SECONDS;
}

static bool is_celebrating(const RangeView *view, const ViewFrame *frame) {
    return frame->game->status == STATUS_WON &&
           frame->seconds - view->playing_until < CONFETTI_SECONDS;
}

static void draw(void *self, const ViewFrame *frame, DrawList *list) {
    RangeView *view = self;
    const RangeSpec *spec = view->spec;
    const RangeState *state = frame->render.after;
    Arc latest = shot_arc(spec, &state->comparison.shot);
    Bounds play = play_bounds(spec, &latest);
    aim_camera(view, frame, play, list);

    Status status = frame->game->status;
    /* The ending is timed from its first frame, so that a slow frame cannot skip it. */
    if (status <= STATUS_PAUSED || view->was_playing) view->playing_until = frame->seconds;
    view->was_playing = status <= STATUS_PAUSED;
    list->is_moving |= is_acting(view, frame);
    if (status == STATUS_PAUSED || (status == STATUS_LOST && !is_acting(view, frame)))
        list->dimming = 0.3;
    if (is_celebrating(view, frame))
        confetti_draw(&view->confetti, play, frame->seconds - view->playing_until, list);
    aim_draw(view, frame, list);
    flights_draw(view, frame, list);
    if (range_is_sandbox(spec)) methods_draw(view, frame, list);
    range_scenery_draw(view, frame, list);
}

static void *create(const Scene *scene) {
    RangeView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    const RangeSpec *spec = view->spec = scene->spec;
    view->orbit = orbit_camera_make(0, 0, 30);
    view->orbit.field_of_view = 42;
    Arc defaults = range_arc(spec, default_launch(&spec->parameters), spec->parameters.gravity);
    Bounds play = play_bounds(spec, &defaults);
    aim_init(view, fmaxf(play.high.x - play.low.x, play.high.z - play.low.z));
    range_scenery_build(view, play);
    return view;
}

static void destroy(void *self) {
    range_scenery_free(self);
    free(self);
}

static bool has_numbers(const RangeView *view, const ViewFrame *frame) {
    return frame->may_play || range_is_sandbox(view->spec);
}

static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    enum { NUMBERS, LAUNCH };
    RangeView *view = self;
    bool is_ready = frame->game->status == STATUS_PLAYING;
    const Button row[] = {
        [NUMBERS] = {"numbers", _("Numbers"), .is_chosen = view->shows_numbers,
                     .icon = ICON_SLIDERS},
        [LAUNCH] = {"launch", _("Launch"), true, .dimmed = !is_ready, .key = BIND_ACT},
    };
    int pressed = button_bar(ui, *bar, row, frame->may_play ? 2 : has_numbers(view, frame));
    if (pressed == NUMBERS) {
        view->shows_numbers = !view->shows_numbers;
        aim_fields_reset(view);
    }
    *action = launch_to_action(view->aim);
    return pressed == LAUNCH && (!view->shows_numbers || aim_fields_check(view, ui));
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    (void)action;
    RangeView *view = self;
    if (!view->shows_numbers || !has_numbers(view, frame)) return false;
    panel_heading(ui, card, frame->may_play ? _("Type your aim") : _("Numbers"),
                  &view->shows_numbers);
    if (frame->may_play) aim_fields_show(view, frame->render.after, ui, card);
    if (!range_is_sandbox(view->spec)) return false;
    if (frame->may_play) panel_divider(ui, card);
    methods_table(view, frame->render.after, ui, card);
    return false;
}

static bool moves_by_itself(const RangeView *view, const ViewFrame *frame) {
    Status status = frame->game->status;
    if (is_celebrating(view, frame)) return !frame->settings->reduces_motion;
    const PieceList *targets = range_targets(view->spec);
    for (size_t i = 0; i < targets->count && status == STATUS_PLAYING; i++)
        if (piece_swings(&targets->items[i]) && !range_has_hit(frame->render.after, i)) return true;
    return false;
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    RangeView *view = self;
    WorldLabels labels = {.camera = view->orbit.camera};
    if (moves_by_itself(view, frame)) ui_animate(ui);
    aim_handle(view, frame, &labels, ui);
    if (range_is_sandbox(view->spec) && view->shows_numbers)
        methods_label(view, frame, &labels, ui);
    flights_label(view, frame, &labels, ui);
    orbit_camera_handle(&view->orbit, ui);
    if (!frame->may_play) orbit_camera_move_keys(&view->orbit, ui);
    orbit_camera_turn_keys(&view->orbit, ui);
    return false;
}

static size_t counters(void *self, const ViewFrame *frame, Counter *shown) {
    const RangeSpec *spec = ((RangeView *)self)->spec;
    const RangeState *state = frame->render.after;
    bool is_limited = spec->shot_limit > 0;
    shown[0].name = is_limited ? _("Shots left") : _("Shots");
    snprintf(shown[0].text, sizeof shown[0].text, "%u",
             is_limited ? range_shots_left(spec, state) : state->shots_fired);
    if (range_is_sandbox(spec)) return 1;
    uint32_t targets = (uint32_t)range_targets(spec)->count;
    shown[1].name = _("Targets");
    snprintf(shown[1].text, sizeof shown[1].text, "%u/%u",
             (targets - range_targets_left(spec, state)), targets);
    return 2;
}

const View range_window_view = {
    .kind = "range",
    .heading = N_("Aim and launch"),
    .controls =
        {[DEVICE_KEYBOARD] =
             N_("Drag anywhere to aim higher, lower, faster or slower. Drag the gold dot on the "
                "ground to aim left or right. The arrow keys, {less} and {more} aim too, and {act} "
                "launches. Numbers lets you type your aim."),
         [DEVICE_GAMEPAD] = N_("Aim with the left stick, and set the speed with {less} and {more}. "
                               "{act} launches. The right stick looks around."),
         [DEVICE_TOUCH] = N_("Drag anywhere to aim higher, lower, faster or slower. Drag the gold "
                             "dot on the ground to aim left or right. Then tap Launch. Pinch to "
                             "zoom, or tap Numbers to type your aim.")},
    .tips = (const Tip[]){{"launch",
                           {[DEVICE_KEYBOARD] = N_("Drag to aim, then press {act} to launch"),
                            [DEVICE_GAMEPAD] =
                                N_("Aim with the left stick, {less} and {more}; {act} launches"),
                            [DEVICE_TOUCH] = N_("Drag to aim, then tap Launch")},
                           .action = MSG_LAUNCH},
                          {0}},
    .camera_offset = offsetof(RangeView, orbit),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .counters = counters,
    .is_acting = is_acting,
};

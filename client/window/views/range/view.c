#include "client/window/views/range/view.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/confetti.h"
#include "client/window/views/base/lawn.h"
#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/base/palette.h"
#include "client/window/views/base/world_labels.h"
#include "common/kinds/range/state.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const RangeSpec *spec;
    Mesh sphere, box, ring; /* white, to be tinted */
    Mesh solids, bullseye, carriage, barrel, confetti;
    Lawn lawn;
    OrbitCamera orbit;

    Launch aim;
    double keys_down_at, key_steps; /* when the aiming keys went down, and the steps made since */

    /* The last time at which each target was seen standing, and the game seen unwon; or 0. */
    double standing_until[MAX_TARGETS], playing_until;
} RangeView;

/* The players' shots. */

enum { PATH_POINTS = 64, SANDBOX_TRAILS = 4, NUMBERED_TRAILS = 3 };

static void draw_flight_path(const Arc *arc, double ticks, vec3s offset, LineStyle style,
                             DrawList *list) {
    vec3s points[PATH_POINTS];
    for (size_t i = 0; i < PATH_POINTS; i++)
        points[i] = glms_vec3_add(
            v3_from_vec(arc_stepped(arc, ticks * (double)i / (PATH_POINTS - 1))), offset);
    if (ticks > 0) draw_list_path(list, points, PATH_POINTS, style);
}

static double drawn_radius(const RangeView *view, const RangeState *state) {
    double least = range_is_sandbox(view->spec) ? view->orbit.current.distance / 220 : 0;
    return fmax(state->parameters.ball_radius, least);
}

static double flown_by_now(const RenderState *render, const PlayerShot *fired) {
    const PlayerShot *earlier = range_latest_shot(render->before, fired->seat);
    double flown = shot_ticks_flown(&fired->shot);
    if (!earlier || earlier->number != fired->number) return flown;
    return lerp(shot_ticks_flown(&earlier->shot), flown, render->alpha);
}

/* A sandbox shows only a few old trails, and none for the shot that its three balls follow. */
static bool is_drawn(const RangeView *view, const RangeState *state, const PlayerShot *fired) {
    if (!range_is_sandbox(view->spec)) return true;
    const Shot *shot = &fired->shot, *followed = &state->comparison.shot;
    bool is_followed = fired->number == state->shots_fired && shot->ticks == followed->ticks &&
                       shot->gravity == followed->gravity;
    return !is_followed &&
           (shot->outcome == SHOT_FLYING || state->shots_fired - fired->number <= SANDBOX_TRAILS);
}

static vec3s shot_centre(const RangeView *view, const RenderState *render,
                         const PlayerShot *fired) {
    Arc arc = shot_arc(view->spec, &fired->shot);
    return v3_above(arc_stepped(&arc, flown_by_now(render, fired)),
                    drawn_radius(view, render->after));
}

static void flights_draw(const RangeView *view, const ViewFrame *frame, DrawList *list) {
    const RenderState *render = &frame->render;
    const RangeState *state = render->after;
    double radius = drawn_radius(view, state);
    for (const PlayerShot *fired = state->shots; fired < state->shots + state->shot_count;
         fired++) {
        if (!is_drawn(view, state, fired)) continue;
        bool is_flying = fired->shot.outcome == SHOT_FLYING;
        bool is_fresh = is_flying || (!range_is_sandbox(view->spec) &&
                                      fired == range_latest_shot(state, fired->seat));
        vec3s colour = seat_colour(fired->seat);
        Arc arc = shot_arc(view->spec, &fired->shot);
        draw_flight_path(
            &arc, flown_by_now(render, fired), v3(0, radius, 0),
            (LineStyle){colour, is_fresh ? 3 : 1.5, .transparency = is_fresh ? 0 : 0.4}, list);
        if (fired->shot.outcome == SHOT_GONE) continue;
        draw_list_add(list, (DrawItem){&view->sphere,
                                       matrix_ts(shot_centre(view, render, fired),
                                                 v3_splat(is_fresh ? radius : radius * 0.6)),
                                       .gloss = 0.7, .tint = colour});
    }
}

static const char *shooter_name(const ClientRoom *room, uint32_t seat) {
    return room && room->members.count > 1 ? client_room_name_in_seat(room, seat) : NULL;
}

/* The latest trails are labelled with their launch values, to help with the next aim. */
static void flights_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels,
                          Ui *ui) {
    const RangeState *state = frame->render.after;
    for (size_t age = 0; age < state->shot_count; age++) {
        const PlayerShot *fired = &state->shots[state->shot_count - 1 - age];
        if (!is_drawn(view, state, fired)) continue;
        const char *name = shooter_name(frame->room, fired->seat);
        if (fired->shot.outcome == SHOT_FLYING) {
            if (name)
                world_label_add(labels, ui,
                                v3_offset(shot_centre(view, &frame->render, fired), 0, 0.3, 0),
                                name, seat_hex(fired->seat));
        } else if (age < NUMBERED_TRAILS) {
            Launch launch = fired->shot.launch;
            const char *text = FORMAT(launch.yaw != 0 ? _("%g m/s, %g°, yaw %g°") : "%g m/s, %g°",
                                      launch.speed, launch.angle, launch.yaw);
            /* In a level, the label is on the way up, where it covers no target. */
            Arc arc = shot_arc(view->spec, &fired->shot);
            double ticks = (range_is_sandbox(view->spec) ? 1.3 : 0.6) *
                           fmin(arc_stepped_apex_tick(&arc), shot_ticks_flown(&fired->shot));
            world_label_add(labels, ui,
                            v3_offset(v3_from_vec(arc_stepped(&arc, ticks)), -1.2, 0.6, 0), text,
                            seat_hex(fired->seat));
        }
    }
}

/* A sandbox's three integration methods. Their balls are all in one place, so they are drawn side
 * by side, with the true parabola over the middle one. */

enum { ROW_HEIGHT = 15, TABLE_HEIGHT = 130 };

static const uint32_t method_colours[STEP_METHOD_COUNT] = {0xE2683C, 0x2F86DB, 0x9B62D6};
static const uint32_t EXACT_COLOUR = 0x23343F;

/* Returns the offset from a ball's position to where its centre is drawn. */
static vec3s method_offset(const RangeView *view, const RangeState *state, StepMethod method) {
    double radius = drawn_radius(view, state);
    double aside = ((double)method - STEP_BY_TRANSLATING) * radius * 4.5;
    return v3_from_vec(vec_rotate_y(vec(0, radius, aside), state->comparison.shot.launch.yaw));
}

static vec3s method_centre(const RangeView *view, const RenderState *render, StepMethod method) {
    const RangeState *before = render->before, *after = render->after;
    Vec3 at = vec_lerp(before->comparison.positions[method], after->comparison.positions[method],
                       render->alpha);
    return glms_vec3_add(v3_from_vec(at), method_offset(view, after, method));
}

static Vec3 exact_apex(const Arc *arc) {
    return arc_exact(arc, arc_exact_apex_seconds(arc));
}

static void draw_parabola(const RangeView *view, const Arc *arc, double radius, DrawList *list) {
    vec3s points[PATH_POINTS];
    double seconds = arc_exact_flight_seconds(arc);
    for (size_t i = 0; i < PATH_POINTS; i++)
        points[i] = v3_above(arc_exact(arc, seconds * (double)i / (PATH_POINTS - 1)), radius);
    draw_list_path(list, points, PATH_POINTS,
                   (LineStyle){rgb(EXACT_COLOUR), 2, .dash = radius * 0.6});
    vec3s apex = v3_above(exact_apex(arc), radius);
    draw_list_line(list, apex, v3(apex.x, 0, apex.z),
                   (LineStyle){rgb(EXACT_COLOUR), 1, .transparency = 0.6});
    draw_list_add(list, (DrawItem){&view->sphere, matrix_ts(apex, v3_splat(radius * 0.25)),
                                   .tint = rgb(EXACT_COLOUR)});
    draw_list_add(list, (DrawItem){&view->ring,
                                   matrix_ts(v3_offset(points[PATH_POINTS - 1], 0, -radius, 0),
                                             v3_splat(radius * 1.8)),
                                   .tint = rgb(EXACT_COLOUR), .casts_no_shadow = true});
}

static void draw_axes(vec3s centre, double length, double ticks, DrawList *list) {
    Basis axes = comparison_axes(ticks);
    const Vec3 ways[] = {axes.right, axes.up, axes.forward};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        draw_list_arrow(
            list, centre, glms_vec3_add(centre, v3_from_vec(vec_scale(ways[i], length))),
            (LineStyle){rgb((uint32_t[]){0xD8402B, 0x2C7444, 0x34479C}[i]), .width = 2});
}

static void methods_draw(const RangeView *view, const ViewFrame *frame, DrawList *list) {
    const RenderState *render = &frame->render;
    const RangeState *before = render->before, *state = render->after;
    Arc arc = shot_arc(view->spec, &state->comparison.shot);
    double radius = drawn_radius(view, state);
    double flown = lerp(shot_ticks_flown(&before->comparison.shot),
                        shot_ticks_flown(&state->comparison.shot), render->alpha);
    draw_parabola(view, &arc, radius, list);
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++) {
        bool is_middle = method == STEP_BY_TRANSLATING;
        vec3s colour = rgb(method_colours[method]), centre = method_centre(view, render, method);
        draw_flight_path(
            &arc, flown, method_offset(view, state, method),
            (LineStyle){colour, is_middle ? 3 : 2, .transparency = is_middle ? 0 : 0.45}, list);
        draw_list_add(list, (DrawItem){&view->sphere, matrix_ts(centre, v3_splat(radius)),
                                       .gloss = 0.7, .tint = colour});
        if (is_middle) draw_axes(centre, radius * 2.6, flown, list);
    }
}

/* The height, distance and time of the stepped flight so far, and of the whole true parabola. */
typedef struct {
    double stepped[3], exact[3];
} Measures;

static Measures measure(const RangeSpec *spec, const Shot *shot) {
    Arc arc = shot_arc(spec, shot);
    double seconds = arc_exact_flight_seconds(&arc);
    return (Measures){{shot_apex(spec, shot).y,
                       vec_length(vec_xz(vec_sub(shot_position(spec, shot), arc.from))),
                       shot_ticks_flown(shot) * TICK_SECONDS},
                      {exact_apex(&arc).y, vec_length(vec_xz(arc.velocity)) * seconds, seconds}};
}

static void methods_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels,
                          Ui *ui) {
    const RangeState *state = frame->render.after;
    const Shot *shot = &state->comparison.shot;
    Arc arc = shot_arc(view->spec, shot);
    double radius = drawn_radius(view, state);
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++)
        world_label_add(labels, ui,
                        v3_offset(method_centre(view, &frame->render, method), radius * 6, 0, 0),
                        step_method_names[method], method_colours[method]);
    Measures measures = measure(view->spec, shot);
    vec3s apex = v3_above(exact_apex(&arc), radius * 2.5);
    world_label_add(labels, ui, apex, FORMAT(_("true apex %.3f m"), measures.exact[0]), 0);
    if (shot->outcome != SHOT_ON_GROUND) return;
    world_label_add(labels, ui, v3_above(shot_position(view->spec, shot), -radius * 5.5),
                    FORMAT(_("%.3f m short"), measures.exact[1] - measures.stepped[1]), 0);
}

static void add_row(Ui *ui, Card *card, const char *name, const char *first, const char *second) {
    Rect row = rect_cut_top(&card->rest, ROW_HEIGHT, 3);
    TextStyle plain = dim_style(TEXT_SMALL, 1), bold = bold_style(TEXT_SMALL, COLOUR_TEXT);
    ui_label(ui, rect_cut_right(&row, 72, 0), second, name[0] ? bold : plain);
    if (first) ui_label(ui, rect_cut_right(&row, 76, 0), first, name[0] ? bold : plain);
    ui_label(ui, row, name, plain);
}

static void methods_table(const RangeView *view, const RangeState *state, Ui *ui, Card *card) {
    static const char *const names[] = {N_("Apex"), N_("Range"), N_("Time")};
    static const char *const units[] = {"m", "m", "s"};
    Measures measures = measure(view->spec, &state->comparison.shot);
    if (card->rest.height >= TABLE_HEIGHT) {
        add_row(ui, card, "", _("Stepped"), _("True"));
        for (size_t i = 0; i < COUNT_OF(names); i++)
            add_row(ui, card, _(names[i]), FORMAT("%.3f %s", measures.stepped[i], units[i]),
                    FORMAT("%.3f %s", measures.exact[i], units[i]));
    }
    double error = comparison_error(view->spec, &state->comparison);
    add_row(ui, card, _("Below the parabola"), NULL, FORMAT("%.3f m", error));
    add_row(ui, card, _("Between methods"), NULL, FORMAT("%.0e m", state->comparison.widest_gap));
    if (card->rest.height >= ROW_HEIGHT)
        ui_label(ui, rect_cut_top(&card->rest, ROW_HEIGHT, 3), _("The balls are only drawn apart."),
                 dim_style(TEXT_SMALL, 1));
}

/* The user's aim. It is not sent to the server until they launch. */

enum { HANDLE_SIZE = 22, HANDLE_PICK_RADIUS = 22, PREVIEW_TICKS = 22, MAX_SLIDER_SPEED = 30 };
enum { DEFAULT_YAW_RANGE = 45 }; /* of the slider, either way; drags and keys have no limit */

static const double SPEED_STEP = 0.1, DEGREE_STEP = 0.5;

/* The arrow reaches as far as the ball would go in this time. */
static const double ARROW_SECONDS = 0.25;
static const double YAW_HANDLE_DISTANCE = 3;

static double max_aim_speed(const RangeState *state) {
    return fmin(state->parameters.max_speed, fmax(MAX_SLIDER_SPEED, state->parameters.speed));
}

static double snapped(double value, double step, double least, double most) {
    return clamp(round(value / step) / (1 / step), least, most);
}

static vec3s pivot_of(const RangeView *view, const RangeState *state) {
    return v3_above(view->spec->from, drawn_radius(view, state));
}

static vec3s arrow_tip(const RangeView *view, const RangeState *state) {
    Launch aim = view->aim;
    return glms_vec3_add(
        pivot_of(view, state),
        v3_from_vec(launch_velocity(aim.speed * ARROW_SECONDS, aim.angle, aim.yaw)));
}

static vec3s yaw_handle(const RangeView *view) {
    Vec3 ahead = launch_velocity(YAW_HANDLE_DISTANCE, 0, view->aim.yaw);
    return v3_above(vec_add(view->spec->from, ahead), 0.02);
}

static bool is_aiming(const ViewFrame *frame) {
    return frame->may_play && frame->game->status <= STATUS_PAUSED;
}

static void draw_launcher(const RangeView *view, const RangeState *state, Launch aim,
                          DrawList *list) {
    vec3s pivot = pivot_of(view, state), size = v3_splat(drawn_radius(view, state));
    draw_list_add(list,
                  (DrawItem){&view->carriage, .pose = matrix_trs(pivot, v3(0, aim.yaw, 0), size)});
    draw_list_add(list,
                  (DrawItem){&view->barrel, matrix_trs(pivot, v3(0, aim.yaw, aim.angle), size),
                             .gloss = 0.5});
}

static void aim_draw(const RangeView *view, const ViewFrame *frame, DrawList *list) {
    const RangeState *state = frame->render.after;
    bool follows_others = !frame->may_play && state->shot_count > 0;
    draw_launcher(view, state,
                  follows_others ? state->shots[state->shot_count - 1].shot.launch : view->aim,
                  list);
    if (!is_aiming(frame)) return;
    draw_list_line(list, pivot_of(view, state), arrow_tip(view, state),
                   (LineStyle){rgb(GOLD >> 8), .width = 3});
    draw_list_line(list, v3_above(view->spec->from, 0.02), yaw_handle(view),
                   (LineStyle){rgb(GOLD >> 8), 2, .transparency = 0.3});

    /* Only the start of the arc is previewed, because all of it would give a level away. */
    Arc arc = range_arc(view->spec, view->aim, state->parameters.gravity);
    double ticks = fmin(PREVIEW_TICKS, arc_exact_flight_seconds(&arc) / TICK_SECONDS);
    double radius = drawn_radius(view, state);
    for (int tick = 2; tick <= ticks; tick += 2)
        draw_list_add(list, (DrawItem){&view->sphere,
                                       matrix_ts(v3_above(arc_stepped(&arc, tick), radius),
                                                 v3_splat(view->orbit.current.distance / 330)),
                                       .emission = 1, .casts_no_shadow = true});
}

static void aim_sliders(RangeView *view, const RangeState *state, Ui *ui, Card *card) {
    const RangeParameters *defaults = &state->parameters;
    Launch *aim = &view->aim;
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"speed", _("Speed"), " m/s", 0, max_aim_speed(state), defaults->speed,
                    .step = SPEED_STEP},
           &aim->speed);
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"angle", _("Angle"), "°", view->spec->from.y > 0 ? -90 : 0, 90, defaults->angle,
                    .step = DEGREE_STEP},
           &aim->angle);
    double widest = fabs(defaults->yaw) < DEFAULT_YAW_RANGE ? DEFAULT_YAW_RANGE : 180;
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"yaw", _("Yaw"), "°", -widest, widest, defaults->yaw, .step = DEGREE_STEP},
           &aim->yaw);
}

/* Draws a handle. While it is dragged, this finds the pointer's position on a plane through it. */
static bool drag_handle(const RangeView *view, Ui *ui, const char *id, vec3s point, vec3s normal,
                        vec3s *dragged_to) {
    vec2s at;
    if (!world_to_screen(&view->orbit.camera, ui, point, &at)) return false;
    Rect reach = rect_grown((Rect){at.x, at.y, 0, 0}, HANDLE_PICK_RADIUS);
    bool is_near = !ui->pointer_is_taken && ui_is_hovered(ui, reach);
    PointerDrag drag = ui_drag(ui, id, is_near ? reach : (Rect){0});
    ui_report_target(ui, id, at.x, at.y);
    if (is_near) ui->pointer_is_on_target = true;
    double size = HANDLE_SIZE + (is_near || drag.is_held ? 4 : 0);
    Rect ring = rect_grown((Rect){at.x, at.y, 0, 0}, size / 2);
    ui->draws_beneath = true;
    ui_box(ui, ring, WHITE, size / 2);
    ui_box(ui, rect_grown(ring, -4), GOLD, size / 2 - 4);
    ui->draws_beneath = false;
    return drag.is_held && (drag.dx != 0 || drag.dy != 0) &&
           ray_hits_plane(pointer_ray(&view->orbit.camera, ui), point, normal, dragged_to);
}

static void drag_aim(RangeView *view, const RangeState *state, Ui *ui) {
    Launch *aim = &view->aim;
    vec3s pivot = pivot_of(view, state), to;
    vec3s ahead = v3_from_vec(launch_velocity(1, 0, aim->yaw));
    if (drag_handle(view, ui, "aim", arrow_tip(view, state), v3(-ahead.z, 0, ahead.x), &to)) {
        double along = glms_vec3_dot(glms_vec3_sub(to, pivot), ahead), up = to.y - pivot.y;
        aim->speed = snapped(hypot(along, up) / ARROW_SECONDS, SPEED_STEP, 0, max_aim_speed(state));
        aim->angle = snapped(atan2_deg(up, along), DEGREE_STEP, -90, 90);
    }
    if (drag_handle(view, ui, "turn", yaw_handle(view), v3(0, 1, 0), &to))
        aim->yaw = snapped(atan2_deg(pivot.z - to.z, to.x - pivot.x), DEGREE_STEP, -180, 180);
}

/* A tap is one step, and a held key repeats after a delay. */
static double steps_due(RangeView *view, bool is_held, double seconds) {
    static const double DELAY = 0.3, STEPS_PER_SECOND = 40;
    double since = seconds - view->keys_down_at;
    if (!is_held || view->key_steps == 0) {
        view->keys_down_at = seconds;
        view->key_steps = is_held;
        return is_held;
    }
    double due = 1 + floor(fmax(since - DELAY, 0) * STEPS_PER_SECOND) - view->key_steps;
    view->key_steps += due;
    return due;
}

static void aim_handle(RangeView *view, const ViewFrame *frame, Ui *ui) {
    if (!is_aiming(frame)) return;
    const RangeState *state = frame->render.after;
    Launch *aim = &view->aim;
    drag_aim(view, state, ui);
    HeldKeys keys = ui_held_keys(ui);
    int faster = ui_held_axis(ui, BIND_LESS, BIND_MORE);
    double steps = steps_due(view, keys.x != 0 || keys.z != 0 || faster, frame->seconds);
    if (faster)
        aim->speed =
            snapped(aim->speed + faster * steps * SPEED_STEP, SPEED_STEP, 0, MAX_LAUNCH_SPEED);
    if (keys.z != 0)
        aim->angle = snapped(aim->angle + keys.z * steps * DEGREE_STEP, DEGREE_STEP, -90, 90);
    if (keys.x != 0)
        aim->yaw = snapped(aim->yaw + keys.x * steps * DEGREE_STEP, DEGREE_STEP, -180, 180);
    aim->speed = fmin(aim->speed, max_aim_speed(state));
}

/* The ground, the solids and the targets. */

enum { BANDS = 20, BANDS_PER_STRIPE = 2, SECTORS = 28, SHARDS = 14 };

static const double BURST_SECONDS = 0.8;

/* The lawn's horizon is not much further than this. */
static const float MAX_FRAMED_DISTANCE = 150;

static Vertex on_bullseye(int band, int sector, vec3s colour) {
    double from_pole = PI * band / BANDS, around = 2 * PI * sector / SECTORS;
    vec3s at = v3(sin(from_pole) * cos(around), sin(from_pole) * sin(around), cos(from_pole));
    return (Vertex){at, at, colour};
}

/* Builds a sphere with stripes around the Z axis. */
static Mesh build_bullseye(void) {
    MeshBuilder model = {0};
    for (int band = 0; band < BANDS; band++) {
        int stripe = (BANDS - 1 - band) / BANDS_PER_STRIPE;
        vec3s colour = rgb(stripe % 2 ? 0xFBF6EA : 0xD8402B);
        for (int sector = 0; sector < SECTORS; sector++) {
            Vertex corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = on_bullseye(band + i / 2, sector + i % 2, colour);
            mesh_add_quad(&model, corners);
        }
    }
    return mesh_build(&model);
}

static Mesh build_solids(const PieceList *solids) {
    MeshBuilder model = {0};
    for (size_t index = 0; index < solids->count; index++) {
        const Piece *solid = &solids->items[index];
        mesh_add_box(&model,
                     glms_scale(box_matrix(&solid->box, 0), v3_from_vec(solid->box.half_size)),
                     rgb(solid->colour));
    }
    return mesh_build(&model);
}

/* The launcher rotates about the origin, points along +X, and fits a ball of radius 1. */
static void build_launcher(RangeView *view) {
    MeshBuilder model = {0};
    mesh_add_cone(&model, matrix_ts(v3(0, -0.9, 0), v3(3.4, 0.15, 3.4)), 0.94, rgb(0x8C6A48));
    for (int side = -1; side <= 1; side += 2)
        mesh_add_cone(&model, matrix_trs(v3(0, 0.2, side * 1.9), v3(90, 0, 0), v3(1.5, 0.25, 1.5)),
                      1, rgb(0x6B4E33));
    view->carriage = mesh_build(&model);
    mesh_add_sphere(&model, matrix_ts(v3(0, 0, 0), v3_splat(1.6)), rgb(0x47525E));
    mesh_add_limb(&model, v3(0, 0, 0), v3(4.6, 0, 0), 1.55, 1.2, rgb(0x47525E));
    mesh_add_limb(&model, v3(4.2, 0, 0), v3(4.9, 0, 0), 1.45, 1.45, rgb(0xE9A823));
    view->barrel = mesh_build(&model);
}

static void build_shapes(RangeView *view) {
    MeshBuilder model = {0};
    mesh_add_sphere(&model, glms_mat4_identity(), v3_splat(1));
    view->sphere = mesh_build(&model);
    mesh_add_box(&model, glms_mat4_identity(), v3_splat(1));
    view->box = mesh_build(&model);
    mesh_add_ring(&model, matrix_ts(v3_splat(0), v3_splat(1 / 1.08)), 0.08, 1, v3_splat(1));
    view->ring = mesh_build(&model);
}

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

static void draw_burst(const RangeView *view, vec3s centre, double radius, double fraction,
                       DrawList *list) {
    double spread = radius * (0.6 + 3 * (1 - (1 - fraction) * (1 - fraction)));
    for (uint32_t i = 0; i < SHARDS; i++) {
        vec3s way = glms_vec3_normalize(
            v3(hash_random(i, 1) - 0.5, hash_random(i, 2) - 0.2, hash_random(i, 3) - 0.5));
        vec3s at =
            v3_offset(centre, way.x * spread, way.y * spread - fraction * fraction, way.z * spread);
        draw_list_add(list, (DrawItem){&view->box,
                                       matrix_trs(at, glms_vec3_scale(way, (float)(600 * fraction)),
                                                  v3_splat(radius * 0.25 * (1 - fraction))),
                                       .tint = rgb(i % 2 ? 0xFBF6EA : 0xD8402B)});
    }
}

/* A target that is hidden behind a solid is drawn through it, as a dashed circle. */
static void outline_if_hidden(const RangeView *view, vec3s centre, double radius, DrawList *list) {
    vec3s eye = list->camera.eye, towards = glms_vec3_sub(centre, eye);
    Hit hit;
    if (!level_sweep(&view->spec->level, sphere_at_foot(vec_from_v3(eye), 0.01),
                     vec_from_v3(towards), &hit))
        return;
    Viewpoint from = view->orbit.current;
    mat4s pose = matrix_trs(centre, v3(from.pitch, from.yaw, 0), v3_splat(radius));
    vec3s points[SECTORS + 1];
    for (int i = 0; i <= SECTORS; i++)
        points[i] = glms_mat4_mulv3(pose, on_bullseye(BANDS / 2, i, centre).position, 1);
    draw_list_path(list, points, COUNT_OF(points),
                   (LineStyle){rgb(0xD8402B), 2.5, .dash = radius * PI / 8, .on_top = true});
}

static void draw_target(RangeView *view, const ViewFrame *frame, size_t index, DrawList *list) {
    const Piece *target = &range_targets(view->spec)->items[index];
    const RangeState *before = frame->render.before, *after = frame->render.after;
    vec3s centre =
        v3_from_vec(target_centre(target, lerp(before->tick, after->tick, frame->render.alpha)));
    if (range_has_hit(after, index)) {
        double fraction = (frame->seconds - view->standing_until[index]) / BURST_SECONDS;
        if (fraction < 1) draw_burst(view, centre, target->radius, fraction, list);
        return;
    }
    view->standing_until[index] = frame->seconds;
    Viewpoint eye = view->orbit.current;
    draw_list_add(
        list, (DrawItem){&view->bullseye,
                         matrix_trs(centre, v3(eye.pitch, eye.yaw, 0), v3_splat(target->radius)),
                         .gloss = 0.4, .emission = 0.2});
    outline_if_hidden(view, centre, target->radius, list);
    if (piece_swings(target))
        draw_list_line(list, v3_above(target->at, target->radius),
                       v3_above(target->to, target->radius),
                       (LineStyle){rgb(0xFBF6EA), .transparency = 0.4, .dash = 0.2});
}

static void draw(void *self, const ViewFrame *frame, DrawList *list) {
    RangeView *view = self;
    const RangeSpec *spec = view->spec;
    Arc latest = shot_arc(spec, &((const RangeState *)frame->render.after)->comparison.shot);
    Bounds play = play_bounds(spec, &latest);
    orbit_camera_fit(&view->orbit, play, frame, list->camera.aspect);
    list->camera.far_plane = 600 + 2 * view->orbit.current.distance;
    orbit_camera_update(&view->orbit, frame, list);
    list->shadow_centre = v3_lerp(play.low, play.high, 0.5);
    list->shadow_centre.y = 0;
    list->shadow_radius = glms_vec3_distance(play.low, play.high) / 2 + 3;

    Status status = frame->game->status;
    if (status != STATUS_WON) view->playing_until = frame->seconds;
    if (status == STATUS_PAUSED || status == STATUS_LOST) list->dimming = 0.3;
    if (status == STATUS_WON)
        confetti_draw(&view->confetti, play, frame->seconds - view->playing_until, list);
    for (size_t i = 0; i < range_targets(spec)->count; i++) draw_target(view, frame, i, list);
    aim_draw(view, frame, list);
    flights_draw(view, frame, list);
    if (range_is_sandbox(spec)) methods_draw(view, frame, list);
    draw_list_add(list, (DrawItem){&view->solids, .pose = glms_mat4_identity()});
    lawn_draw(&view->lawn, list);
}

enum { MAX_ROW_WIDTH = 8 }; /* in metres */

static void *create(const Scene *scene) {
    RangeView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    const RangeSpec *spec = view->spec = scene->spec;
    view->aim = default_launch(&view->spec->parameters);
    /* Look from the side if everything is in a row, and otherwise more from behind the launcher. */
    const Aabb *level = &view->spec->level.aabb;
    bool is_wide = level->max.z - level->min.z > MAX_ROW_WIDTH;
    view->orbit = orbit_camera_make(is_wide ? 33 : 10, is_wide ? 22 : 17, 30);
    view->orbit.field_of_view = 42;
    Arc defaults = range_arc(spec, default_launch(&spec->parameters), spec->parameters.gravity);
    Bounds play = play_bounds(spec, &defaults);
    view->lawn = lawn_build((Bounds){v3_offset(play.low, -2, 0, -2), v3_offset(play.high, 3, 0, 2)},
                            range_is_sandbox(spec));
    build_shapes(view);
    view->solids = build_solids(&spec->level.pieces[PIECE_SOLID]);
    view->bullseye = build_bullseye();
    view->confetti = confetti_build();
    build_launcher(view);
    return view;
}

static void destroy(void *self) {
    RangeView *view = self;
    lawn_free(&view->lawn);
    mesh_free(&view->sphere);
    mesh_free(&view->box);
    mesh_free(&view->ring);
    mesh_free(&view->solids);
    mesh_free(&view->bullseye);
    mesh_free(&view->confetti);
    mesh_free(&view->carriage);
    mesh_free(&view->barrel);
    free(view);
}

static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    bool is_ready = frame->may_play && frame->game->status == STATUS_PLAYING;
    *action = launch_to_action(((RangeView *)self)->aim);
    return button(ui, *bar,
                  (Button){"launch", _("Launch"), is_ready, .dimmed = !is_ready, .key = BIND_ACT});
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    (void)action;
    RangeView *view = self;
    if (frame->may_play) aim_sliders(view, frame->render.after, ui, card);
    if (range_is_sandbox(view->spec)) methods_table(view, frame->render.after, ui, card);
    return false;
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    RangeView *view = self;
    WorldLabels labels = {.camera = view->orbit.camera};
    if (range_is_sandbox(view->spec)) methods_label(view, frame, &labels, ui);
    flights_label(view, frame, &labels, ui);
    aim_handle(view, frame, ui);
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
    .controls = {N_("Drag the gold grips, or aim with the arrows and set the speed with {less} and "
                    "{more}. {act} launches.")},
    .tips = (const Tip[]){{"launch",
                           {N_("Drag a gold grip to aim, and press {act} to launch"),
                            N_("Aim with the left stick, {less} and {more}; {act} launches")},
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
};

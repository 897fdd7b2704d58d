/* The user's aim: the launcher and arrow that show it, and the drags, keys and sliders that set it.
 * It stays in the window until they launch. */
#include "client/window/ui/slider.h"
#include "client/window/views/range/view_state.h"

enum { HANDLE_SIZE = 22, HANDLE_REACH = 22, PREVIEW_TICKS = 22, MAX_SLIDER_SPEED = 30 };
enum { DEFAULT_YAW_RANGE = 45 }; /* of the yaw slider, either way; drags and keys go all round */

static const double SPEED_STEP = 0.1, DEGREE_STEP = 0.5;

/* The arrow reaches as far as the ball would go in this time. */
static const double ARROW_SECONDS = 0.25;
static const double YAW_HANDLE_DISTANCE = 3;

static double fastest(const RangeState *round) {
    return fmin(round->parameters.max_speed, fmax(MAX_SLIDER_SPEED, round->parameters.speed));
}

static double snapped(double value, double step, double least, double most) {
    return clamp(round(value / step) / (1 / step), least, most);
}

static vec3s pivot_of(const RangeView *view, const RangeState *round) {
    return v3_offset(v3_from_vec(view->range->from), 0, flight_drawn_radius(view, round), 0);
}

static vec3s arrow_tip(const RangeView *view, const RangeState *round) {
    Launch aim = view->aim;
    return glms_vec3_add(
        pivot_of(view, round),
        v3_from_vec(launch_velocity(aim.speed * ARROW_SECONDS, aim.angle, aim.yaw)));
}

static vec3s yaw_handle(const RangeView *view) {
    Vec3 ahead = launch_velocity(YAW_HANDLE_DISTANCE, 0, view->aim.yaw);
    return v3_offset(v3_from_vec(vec_add(view->range->from, ahead)), 0, 0.02, 0);
}

static bool is_aiming(const ViewFrame *frame) {
    return frame->may_play && frame->game->status <= STATUS_PAUSED;
}

static void draw_launcher(const RangeView *view, const RangeState *round, Launch aim,
                          DrawList *draw_list) {
    vec3s pivot = pivot_of(view, round), size = v3_splat(flight_drawn_radius(view, round));
    draw_list_add(draw_list,
                  (DrawItem){&view->carriage, .pose = matrix_trs(pivot, v3(0, aim.yaw, 0), size)});
    draw_list_add(draw_list,
                  (DrawItem){&view->barrel, matrix_trs(pivot, v3(0, aim.yaw, aim.angle), size),
                             .gloss = 0.5});
}

void aim_draw(const RangeView *view, const ViewFrame *frame, DrawList *draw_list) {
    const RangeState *round = frame->render.after;
    bool follows_others = !frame->may_play && round->shot_count > 0;
    draw_launcher(view, round,
                  follows_others ? round->shots[round->shot_count - 1].shot.launch : view->aim,
                  draw_list);
    if (!is_aiming(frame)) return;
    draw_list_line(draw_list, pivot_of(view, round), arrow_tip(view, round),
                   (LineStyle){rgb(GOLD >> 8), .width = 3});
    draw_list_line(draw_list, v3_offset(v3_from_vec(view->range->from), 0, 0.02, 0),
                   yaw_handle(view), (LineStyle){rgb(GOLD >> 8), 2, .transparency = 0.3});

    /* The whole of it would give a level away. */
    Arc arc = range_arc(view->range, view->aim, round->parameters.gravity);
    double ticks = fmin(PREVIEW_TICKS, arc_exact_flight_seconds(&arc) / TICK_SECONDS);
    double radius = flight_drawn_radius(view, round);
    for (int tick = 2; tick <= ticks; tick += 2)
        draw_list_add(
            draw_list,
            (DrawItem){&view->shapes.sphere,
                       matrix_ts(v3_offset(v3_from_vec(arc_stepped(&arc, tick)), 0, radius, 0),
                                 v3_splat(view->orbit.current.distance / 330)),
                       .emission = 1, .casts_no_shadow = true});
}

void aim_sliders(RangeView *view, const RangeState *round, Ui *ui, Card *card) {
    const RangeParameters *usual = &round->parameters;
    Launch *aim = &view->aim;
    slider(
        ui, card_row(card, SLIDER_HEIGHT),
        (Slider){"speed", _("Speed"), " m/s", 0, fastest(round), usual->speed, .step = SPEED_STEP},
        &aim->speed);
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"angle", _("Angle"), "°", view->range->from.y > 0 ? -90 : 0, 90, usual->angle,
                    .step = DEGREE_STEP},
           &aim->angle);
    double widest = fabs(usual->yaw) < DEFAULT_YAW_RANGE ? DEFAULT_YAW_RANGE : 180;
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"yaw", _("Yaw"), "°", -widest, widest, usual->yaw, .step = DEGREE_STEP},
           &aim->yaw);
}

/* Draws a ring to drag. While it is dragged, gives where the pointer is on a plane through it. */
static bool drag_handle(const RangeView *view, Ui *ui, const char *id, vec3s point, vec3s normal,
                        vec3s *dragged_to) {
    vec2s at;
    if (!world_to_screen(&view->orbit.camera, ui, point, &at)) return false;
    Rect reach = rect_grown((Rect){at.x, at.y, 0, 0}, HANDLE_REACH);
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

static void drag_aim(RangeView *view, const RangeState *round, Ui *ui) {
    Launch *aim = &view->aim;
    vec3s pivot = pivot_of(view, round), to;
    vec3s ahead = v3_from_vec(launch_velocity(1, 0, aim->yaw));
    if (drag_handle(view, ui, "aim", arrow_tip(view, round), v3(-ahead.z, 0, ahead.x), &to)) {
        double along = glms_vec3_dot(glms_vec3_sub(to, pivot), ahead), up = to.y - pivot.y;
        aim->speed = snapped(hypot(along, up) / ARROW_SECONDS, SPEED_STEP, 0, fastest(round));
        aim->angle = snapped(atan2_deg(up, along), DEGREE_STEP, -90, 90);
    }
    if (drag_handle(view, ui, "turn", yaw_handle(view), v3(0, 1, 0), &to))
        aim->yaw = snapped(atan2_deg(pivot.z - to.z, to.x - pivot.x), DEGREE_STEP, -180, 180);
}

/* A tap is one step. A key that is held begins to repeat, and soon runs. */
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

void aim_handle(RangeView *view, const ViewFrame *frame, Ui *ui) {
    if (!is_aiming(frame)) return;
    const RangeState *round = frame->render.after;
    Launch *aim = &view->aim;
    drag_aim(view, round, ui);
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
    aim->speed = fmin(aim->speed, fastest(round));
}

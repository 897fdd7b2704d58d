#include "client/window/views/range/aim.h"

#include "client/window/views/range/flights.h"

enum { GRIP_SIZE = 26, PREVIEW_TICKS = 22, TURN_MARK_DEGREES = 28, TURN_MARK_POINTS = 15 };

static const double SPEED_STEP = 0.1, DEGREE_STEP = 0.5;
/* Fractions of the range's length. The arrow has its own at the scene's first speed. */
static const double ARROW_LENGTH = 0.24, TURN_RADIUS = 0.19;
/* A drag beside the grips is finer than one on them, so that a finger can make a small change. One
 * of this length adds the scene's first speed. */
static const double FINE_DRAG_UNITS = 250, TURN_DEGREES_PER_UNIT = 0.25;

static double usual_speed(const RangeSpec *spec) {
    return fmax(spec->parameters.speed, fmin(spec->parameters.max_speed, 5));
}

void aim_init(RangeView *view, double length) {
    view->aim = default_launch(&view->spec->parameters);
    view->arrow_seconds = ARROW_LENGTH * length / usual_speed(view->spec);
    view->turn_radius = TURN_RADIUS * length;
}

static vec3s arrow_tip(const RangeView *view, const RangeState *state, Launch aim) {
    Vec3 reach = launch_velocity(aim.speed * view->arrow_seconds, aim.angle, aim.yaw);
    return v3_above(vec_add(view->spec->from, reach), drawn_radius(view, state));
}

static vec3s turn_grip(const RangeView *view, double yaw) {
    return v3_above(vec_add(view->spec->from, launch_velocity(view->turn_radius, 0, yaw)), 0.02);
}

void aim_draw(const RangeView *view, const ViewFrame *frame, DrawList *list) {
    if (!is_aiming(frame)) return;
    const RangeState *state = frame->render.after;
    Launch aim = view->aim;
    double radius = drawn_radius(view, state);
    draw_list_line(list, v3_above(view->spec->from, radius), arrow_tip(view, state, aim),
                   (LineStyle){rgb(GOLD >> 8), .width = 5});
    /* A sandbox has a pale floor. */
    LineStyle on_ground = {rgb((range_is_sandbox(view->spec) ? COLOUR_DIM : WHITE) >> 8), 2.5,
                           .transparency = 0.15};
    draw_list_line(list, v3_above(view->spec->from, 0.02), turn_grip(view, aim.yaw), on_ground);
    vec3s mark[TURN_MARK_POINTS];
    for (int i = 0; i < TURN_MARK_POINTS; i++)
        mark[i] =
            turn_grip(view, aim.yaw + TURN_MARK_DEGREES * (2.0 * i / (TURN_MARK_POINTS - 1) - 1));
    draw_list_path(list, mark, TURN_MARK_POINTS, on_ground);

    /* Only the start of the arc is previewed, because all of it would give a level away. */
    Arc arc = range_arc(view->spec, aim, state->parameters.gravity);
    double ticks = fmin(PREVIEW_TICKS, arc_exact_flight_seconds(&arc) / TICK_SECONDS);
    for (int tick = 2; tick <= ticks; tick += 2)
        draw_list_add(list, (DrawItem){&view->sphere,
                                       matrix_ts(v3_above(arc_stepped(&arc, tick), radius),
                                                 v3_splat(view->orbit.current.distance / 330)),
                                       .emission = 1, .casts_no_shadow = true});
}

/* Drags. */

static double snapped(double value, double step, double least, double most) {
    return clamp(round(value / step) / (1 / step), least, most) + 0.0;
}

/* Returns the way from one point to another on the screen, in units. */
static vec2s way_on_screen(const RangeView *view, const Ui *ui, vec3s from, vec3s to) {
    vec2s start, end;
    world_to_screen(&view->orbit.camera, ui, from, &start);
    world_to_screen(&view->orbit.camera, ui, to, &end);
    return glms_vec2_sub(end, start);
}

/* A grip has two small arrowheads for each way in which it moves. `way` is an angle. */
static void draw_grip(Ui *ui, vec2s at, bool is_active, double way, int arrowheads) {
    double radius = GRIP_SIZE / 2.0 + (is_active ? 2 : 0);
    Rect centre = {at.x, at.y, 0, 0};
    ui->draws_beneath = true;
    ui_shape(ui, (Shape2d){rect_grown(centre, radius + 1), COLOUR_SHADOW, radius, .softness = 4});
    ui_box(ui, rect_grown(centre, radius), WHITE, radius);
    ui_box(ui, rect_grown(centre, radius - 2), GOLD, radius - 2);
    for (int i = 0; i < arrowheads; i++) {
        double angle = way + 2 * PI * i / arrowheads, out = radius * 0.42;
        Rect head = {at.x + out * sin(angle), at.y - out * cos(angle), 0, 0};
        ui_shape(ui, (Shape2d){rect_grown(head, arrowheads > 2 ? 3.4 : 4.6), COLOUR_TEXT,
                               .rotation = angle, .form = FORM_TRIANGLE});
    }
    ui->draws_beneath = false;
}

static double distance_to_pointer(const Ui *ui, vec2s at) {
    return hypot(ui->pointer_x - at.x, ui->pointer_y - at.y);
}

static PointerDrag drag_grip(Ui *ui, const char *id, vec2s at, bool is_near, double way,
                             int arrowheads) {
    bool may_begin = is_near || ui->drag.id == ui_id(id);
    PointerDrag drag = may_begin ? ui_world_drag(ui, id, POINTER_LEFT) : (PointerDrag){0};
    if (is_near) ui->pointer_is_on_target = true;
    ui_report_target(ui, id, at.x, at.y);
    draw_grip(ui, at, is_near || drag.is_held, way, arrowheads);
    return drag;
}

/* Returns true if the drag has moved. One that became a pinch puts the aim back. */
static bool track_drag(RangeView *view, PointerDrag drag) {
    if (drag.began) view->aim_before_drag = view->dragged_aim = view->aim;
    if (drag.was_cancelled) view->aim = view->aim_before_drag;
    return drag.is_held && !drag.was_cancelled && (drag.dx != 0 || drag.dy != 0);
}

/* Adds to the velocity of the launch, ahead and upward. */
static void stretch_aim(RangeView *view, const RangeState *state, double ahead, double up) {
    Launch *dragged = &view->dragged_aim;
    double most = state->parameters.max_speed, lowest = min_aim_angle(view->spec);
    ahead = fmax(dragged->speed * cos_deg(dragged->angle) + ahead, 0);
    up += dragged->speed * sin_deg(dragged->angle);
    dragged->speed = fmin(hypot(ahead, up), most);
    dragged->angle = clamp(atan2_deg(up, ahead), lowest, 90);
    view->aim.speed = snapped(dragged->speed, SPEED_STEP, 0, most);
    view->aim.angle = snapped(dragged->angle, DEGREE_STEP, lowest, 90);
}

/* The arrow's tip stays under a drag that began on it, and follows any other drag more slowly. */
static void drag_arrow(RangeView *view, const RangeState *state, Ui *ui, PointerDrag on_grip) {
    vec3s tip = arrow_tip(view, state, view->aim);
    vec3s step = v3_from_vec(launch_velocity(view->arrow_seconds, 0, view->aim.yaw));
    vec2s ahead = way_on_screen(view, ui, tip, glms_vec3_add(tip, step)),
          up = way_on_screen(view, ui, tip, v3_offset(tip, 0, view->arrow_seconds, 0));
    /* Seen from behind or from above, one of the two ways has almost no length. */
    double least = fmaxf(fmaxf(glms_vec2_norm(ahead), glms_vec2_norm(up)) / 3, 1);
    if (track_drag(view, on_grip)) {
        double further = on_grip.dx / copysign(fmax(fabsf(ahead.x), least), ahead.x);
        stretch_aim(view, state, further, (further * ahead.y - on_grip.dy) / fmax(-up.y, least));
    }
    PointerDrag beside = ui_world_drag(ui, "fine aim", POINTER_LEFT);
    double gain = usual_speed(view->spec) / FINE_DRAG_UNITS;
    if (track_drag(view, beside))
        stretch_aim(view, state, beside.dx * copysign(gain, ahead.x), -beside.dy * gain);
}

/* Where the launcher must be turned, its grip says what it is for until it has been used. */
static void explain_turn_grip(const RangeView *view, Ui *ui, vec2s at) {
    if (!range_is_wide(view->spec) || view->aim.yaw != view->spec->parameters.yaw) return;
    const char *text = _("Left and right");
    Rect frame = world_label_size(ui, text, 0);
    frame.x = round(at.x - GRIP_SIZE / 2.0);
    frame.y = round(at.y + GRIP_SIZE / 2.0 + GAP);
    if (world_label_fits(ui, frame)) world_label_draw(ui, frame, text, 0);
}

static void drag_aim(RangeView *view, const RangeState *state, Ui *ui) {
    double yaw = view->aim.yaw;
    vec2s tip, turn;
    world_to_screen(&view->orbit.camera, ui, arrow_tip(view, state, view->aim), &tip);
    world_to_screen(&view->orbit.camera, ui, turn_grip(view, yaw), &turn);
    double to_tip = distance_to_pointer(ui, tip), to_turn = distance_to_pointer(ui, turn);
    bool is_near = !ui->pointer_is_taken && !ui->is_disabled && !ui->drag.id &&
                   fmin(to_tip, to_turn) <= CONTROL_HEIGHT * 0.6;

    vec2s right = glms_vec2_normalize(
        way_on_screen(view, ui, turn_grip(view, yaw - 5), turn_grip(view, yaw + 5)));
    PointerDrag turning =
        drag_grip(ui, "turn", turn, is_near && to_turn < to_tip, atan2f(right.x, -right.y), 2);
    if (turning.began) view->turn_way = right;
    if (track_drag(view, turning)) {
        double along = turning.dx * view->turn_way.x + turning.dy * view->turn_way.y;
        view->dragged_aim.yaw =
            clamp(view->dragged_aim.yaw + along * TURN_DEGREES_PER_UNIT, -180, 180);
        view->aim.yaw = snapped(view->dragged_aim.yaw, DEGREE_STEP, -180, 180);
    }
    drag_arrow(view, state, ui, drag_grip(ui, "aim", tip, is_near && to_tip <= to_turn, 0, 4));
    explain_turn_grip(view, ui, turn);
}

/* Keys. */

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

static void step_aim(RangeView *view, const ViewFrame *frame, Ui *ui) {
    Launch *aim = &view->aim;
    HeldKeys keys = ui_held_keys(ui);
    int faster = ui_held_axis(ui, BIND_LESS, BIND_MORE);
    bool is_held = keys.x != 0 || keys.z != 0 || faster;
    double steps = steps_due(view, is_held, frame->seconds);
    if (is_held) ui_animate(ui);
    if (faster)
        aim->speed =
            snapped(aim->speed + faster * steps * SPEED_STEP, SPEED_STEP, 0, MAX_LAUNCH_SPEED);
    if (keys.z != 0)
        aim->angle = snapped(aim->angle + keys.z * steps * DEGREE_STEP, DEGREE_STEP,
                             min_aim_angle(view->spec), 90);
    if (keys.x != 0)
        aim->yaw = snapped(aim->yaw + keys.x * steps * DEGREE_STEP, DEGREE_STEP, -180, 180);
}

void aim_handle(RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui) {
    if (!is_aiming(frame)) return;
    const RangeState *state = frame->render.after;
    drag_aim(view, state, ui);
    step_aim(view, frame, ui);
    view->aim.speed = fmin(view->aim.speed, state->parameters.max_speed);
    world_label_add(labels, ui, arrow_tip(view, state, view->aim), launch_text(view->aim).text,
                    GOLD >> 8);
}

/* The user's aim: the launcher and arrow that show it, and the drags, keys and sliders that set it.
 * It stays in the window until they launch. */
#include "client/window/ui/slider.h"
#include "client/window/views/range/view_state.h"

enum { GRIP_SIZE = 22, GRIP_REACH = 22, FORETOLD_TICKS = 22, FASTEST_OFFERED = 30 };
enum { USUAL_SWEEP = 45 }; /* of the yaw slider, either way; drags and keys go all round */

static const double SPEED_STEP = 0.1, DEGREE_STEP = 0.5;

/* The arrow reaches as far as the ball would go in this time. */
static const double ARROW_SECONDS = 0.25;
static const double YAW_GRIP_DISTANCE = 3;

static double fastest(const Round *round) {
    return fmin(round->parameters.max_speed, fmax(FASTEST_OFFERED, round->parameters.speed));
}

static double snapped(double value, double step, double least, double most) {
    return clamped(round(value / step) / (1 / step), least, most);
}

static vec3s pivot_of(const Gallery *gallery, const Round *round) {
    return moved(point_of(gallery->range->from), 0, flight_drawn_radius(gallery, round), 0);
}

static vec3s arrow_tip(const Gallery *gallery, const Round *round) {
    Launch aim = gallery->aim;
    return glms_vec3_add(pivot_of(gallery, round),
                         point_of(launch_velocity(aim.speed * ARROW_SECONDS, aim.angle, aim.yaw)));
}

static vec3s yaw_grip(const Gallery *gallery) {
    Vec3 ahead = launch_velocity(YAW_GRIP_DISTANCE, 0, gallery->aim.yaw);
    return moved(point_of(vec_add(gallery->range->from, ahead)), 0, 0.02, 0);
}

static bool is_aiming(const ViewMoment *moment) {
    return moment->may_play && moment->game->status <= STATUS_PAUSED;
}

static void compose_launcher(const Gallery *gallery, const Round *round, Launch aim, Stage *stage) {
    vec3s pivot = pivot_of(gallery, round), size = cube_of(flight_drawn_radius(gallery, round));
    stage_add(stage, (Prop){&gallery->carriage, .pose = posed(pivot, v3(0, aim.yaw, 0), size)});
    stage_add(stage, (Prop){&gallery->barrel, posed(pivot, v3(0, aim.yaw, aim.angle), size),
                            .gloss = 0.5});
}

void aim_compose(const Gallery *gallery, const ViewMoment *moment, Stage *stage) {
    const Round *round = moment->picture.after;
    bool follows_others = !moment->may_play && round->shot_count > 0;
    compose_launcher(
        gallery, round,
        follows_others ? round->shots[round->shot_count - 1].shot.launch : gallery->aim, stage);
    if (!is_aiming(moment)) return;
    stage_line(stage, pivot_of(gallery, round), arrow_tip(gallery, round),
               (Stroke){rgb(GOLD >> 8), .width = 3});
    stage_line(stage, moved(point_of(gallery->range->from), 0, 0.02, 0), yaw_grip(gallery),
               (Stroke){rgb(GOLD >> 8), 2, .transparency = 0.3});

    /* The whole of it would give a level away. */
    Arc arc = range_arc(gallery->range, gallery->aim, round->parameters.gravity);
    double ticks = fmin(FORETOLD_TICKS, arc_true_flight_seconds(&arc) / TICK_SECONDS);
    double radius = flight_drawn_radius(gallery, round);
    for (int tick = 2; tick <= ticks; tick += 2)
        stage_add(stage, (Prop){&gallery->shapes.sphere,
                                placed(moved(point_of(arc_stepped(&arc, tick)), 0, radius, 0),
                                       cube_of(gallery->orbit.shown.distance / 330)),
                                .self_lit = 1, .casts_no_shadow = true});
}

void aim_sliders(Gallery *gallery, const Round *round, Ui *ui, Card *card) {
    const RangeParameters *usual = &round->parameters;
    Launch *aim = &gallery->aim;
    slider(
        ui, card_row(card, SLIDER_HEIGHT),
        (Slider){"speed", _("Speed"), " m/s", 0, fastest(round), usual->speed, .step = SPEED_STEP},
        &aim->speed);
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"angle", _("Angle"), "°", gallery->range->from.y > 0 ? -90 : 0, 90,
                    usual->angle, .step = DEGREE_STEP},
           &aim->angle);
    double widest = fabs(usual->yaw) < USUAL_SWEEP ? USUAL_SWEEP : 180;
    slider(ui, card_row(card, SLIDER_HEIGHT),
           (Slider){"yaw", _("Yaw"), "°", -widest, widest, usual->yaw, .step = DEGREE_STEP},
           &aim->yaw);
}

/* Draws a ring to drag. While it is dragged, gives where the pointer is on a plane through it. */
static bool drag_grip(const Gallery *gallery, Ui *ui, const char *id, vec3s point, vec3s normal,
                      vec3s *dragged_to) {
    vec2s at;
    if (!point_on_screen(&gallery->orbit.camera, ui, point, &at)) return false;
    Rect reach = rect_grown((Rect){at.x, at.y, 0, 0}, GRIP_REACH);
    bool is_near = !ui->pointer_is_taken && ui_points_at(ui, reach);
    PointerDrag drag = ui_drag(ui, id, is_near ? reach : (Rect){0});
    ui_report_target(ui, id, at.x, at.y);
    if (is_near) ui->pointer_is_on_target = true;
    double size = GRIP_SIZE + (is_near || drag.is_held ? 4 : 0);
    Rect ring = rect_grown((Rect){at.x, at.y, 0, 0}, size / 2);
    ui->draws_beneath = true;
    ui_box(ui, ring, WHITE, size / 2);
    ui_box(ui, rect_grown(ring, -4), GOLD, size / 2 - 4);
    ui->draws_beneath = false;
    return drag.is_held && (drag.dx != 0 || drag.dy != 0) &&
           sightline_meets_plane(pointer_sightline(&gallery->orbit.camera, ui), point, normal,
                                 dragged_to);
}

static void drag_aim(Gallery *gallery, const Round *round, Ui *ui) {
    Launch *aim = &gallery->aim;
    vec3s pivot = pivot_of(gallery, round), to;
    vec3s ahead = point_of(launch_velocity(1, 0, aim->yaw));
    if (drag_grip(gallery, ui, "aim", arrow_tip(gallery, round), v3(-ahead.z, 0, ahead.x), &to)) {
        double along = glms_vec3_dot(glms_vec3_sub(to, pivot), ahead), up = to.y - pivot.y;
        aim->speed = snapped(hypot(along, up) / ARROW_SECONDS, SPEED_STEP, 0, fastest(round));
        aim->angle = snapped(arctangent(up, along), DEGREE_STEP, -90, 90);
    }
    if (drag_grip(gallery, ui, "turn", yaw_grip(gallery), v3(0, 1, 0), &to))
        aim->yaw = snapped(arctangent(pivot.z - to.z, to.x - pivot.x), DEGREE_STEP, -180, 180);
}

/* A tap is one step. A key that is held begins to repeat, and soon runs. */
static double steps_due(Gallery *gallery, bool is_held, double seconds) {
    static const double DELAY = 0.3, STEPS_PER_SECOND = 40;
    double since = seconds - gallery->keys_down_at;
    if (!is_held || gallery->key_steps == 0) {
        gallery->keys_down_at = seconds;
        gallery->key_steps = is_held;
        return is_held;
    }
    double due = 1 + floor(fmax(since - DELAY, 0) * STEPS_PER_SECOND) - gallery->key_steps;
    gallery->key_steps += due;
    return due;
}

void aim_handle(Gallery *gallery, const ViewMoment *moment, Ui *ui) {
    if (!is_aiming(moment)) return;
    const Round *round = moment->picture.after;
    Launch *aim = &gallery->aim;
    drag_aim(gallery, round, ui);
    HeldKeys keys = ui_held_keys(ui);
    int faster = ui_held_pair(ui, BIND_LESS, BIND_MORE);
    double steps = steps_due(gallery, keys.x != 0 || keys.z != 0 || faster, moment->seconds);
    if (faster)
        aim->speed =
            snapped(aim->speed + faster * steps * SPEED_STEP, SPEED_STEP, 0, FASTEST_LAUNCH);
    if (keys.z != 0)
        aim->angle = snapped(aim->angle + keys.z * steps * DEGREE_STEP, DEGREE_STEP, -90, 90);
    if (keys.x != 0)
        aim->yaw = snapped(aim->yaw + keys.x * steps * DEGREE_STEP, DEGREE_STEP, -180, 180);
    aim->speed = fmin(aim->speed, fastest(round));
}

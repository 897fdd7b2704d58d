#include "client/window/views/crossing/press.h"

#include "client/window/views/crossing/figure/anatomy.h"
#include "client/window/views/crossing/hit_boxes.h"

/* A press that stays within this many units is a tap. */
enum { TAP_RADIUS = 10 };

static const double CARRY_HEIGHT = 1.1, ZOOM_PER_WHEEL_STEP = 1.15;

static vec2s pointer_of(const Ui *ui) {
    return (vec2s){{(float)ui->pointer_x, (float)ui->pointer_y}};
}

int press_pointed(const CrossingView *view, const Ui *ui) {
    if (view->press.is_held) return view->press.pick;
    return ui_world_is_hovered(ui) ? pick_at(view, ui, pointer_of(ui)) : PICK_NOTHING;
}

/* A wheel zooms about the pointer, and a pinch about the middle of the open space. */
static void zoom(CrossingView *view, Ui *ui) {
    int steps = ui_world_scrolled(ui);
    double factor = ui_world_pinch(ui) * pow(ZOOM_PER_WHEEL_STEP, -steps);
    if (factor == 1 || ui->is_disabled) return;
    vec2s about =
        steps ? glms_vec2_divs(pointer_of(ui), (float)ui->height) : centre_of(view->framing.space);
    framing_zoom(&view->framing, &view->layout, factor, about, ui->height);
}

/* A figure moves if it is dropped nearer to where it would go than to where it was. */
static bool would_move(const CrossingView *view, const CrossingState *crossing, const Ui *ui) {
    const Press *press = &view->press;
    uint32_t figure = (uint32_t)press->pick;
    Rect boat = hit_box_boat(view, ui);
    bool is_over_boat = rect_contains(rect_grown(boat, TAP_RADIUS), press->at.x, press->at.y);
    double from_start = glms_vec2_distance(press->at, press->start);
    if (crossing->places[figure] < ABOARD)
        return is_over_boat || glms_vec2_distance(press->at, centre_of(boat)) < from_start;
    for (uint32_t other = 0; !is_over_boat && other < view->puzzle->figure_count; other++) {
        vec3s spot =
            v3_offset(layout_spot(&view->layout, crossing->boat, other), 0, FIGURE_MIDDLE, 0);
        if (glms_vec2_distance(press->at, screen_point(view, ui, spot)) < from_start) return true;
    }
    return false;
}

static void carry_figure(CrossingView *view, const CrossingState *crossing, const Ui *ui) {
    Press *press = &view->press;
    uint32_t figure = (uint32_t)press->pick;
    vec3s grip = glms_vec3_scale(layout_up(&view->layout),
                                 (float)(FIGURE_MIDDLE * figure_size(view, figure)));
    vec3s held;
    if (!world_point(view, ui, press->at, CARRY_HEIGHT + grip.y, &held)) return;
    Bounds ground = view->layout.ground;
    held.z = (float)clamp(held.z, ground.low.z - 4, ground.high.z + 4);
    held.x = (float)clamp(held.x, ground.low.x - 2, ground.high.x + 2);
    view->animation.carry =
        (Carry){CARRY_HELD, figure, crossing->places[figure], .at = glms_vec3_sub(held, grip)};
    press->would_move = would_move(view, crossing, ui);
}

/* Returns the landing whose dock the boat has been dragged nearest to, counted from 1, or 0. Only
 * the motion across the river counts. */
static uint32_t landing_dragged_to(const CrossingView *view, const CrossingState *crossing,
                                   const Ui *ui) {
    const Press *press = &view->press;
    vec2s at = glms_vec2_add(screen_point(view, ui, view->layout.docks[crossing->boat]),
                             glms_vec2_sub(press->at, press->start));
    uint32_t best = 0;
    int axis = view->layout.is_upright;
    double nearest = fabsf(press->at.raw[axis] - press->start.raw[axis]);
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        double distance =
            fabsf(screen_point(view, ui, view->layout.docks[landing]).raw[axis] - at.raw[axis]);
        if (!trip_exists(view->puzzle, crossing->boat, landing) || distance >= nearest) continue;
        nearest = distance;
        best = landing + 1;
    }
    return best;
}

static PressResult let_go(CrossingView *view, const ViewFrame *frame, bool was_cancelled) {
    Press press = view->press;
    view->press = (Press){0};
    bool counts = !was_cancelled && (!press.is_drag || press.would_move || press.landing);
    Carry *carry = &view->animation.carry;
    if (carry->state == CARRY_HELD) {
        carry->state = counts ? CARRY_DROPPED : CARRY_NONE;
        carry->dropped_seconds = frame->seconds;
    }
    if (!counts) return (PressResult){.pick = PICK_NOTHING};
    view->is_mid_move |= press.pick != PICK_NOTHING;
    return (PressResult){press.pick, !press.is_drag, press.landing};
}

PressResult press_handle(CrossingView *view, const ViewFrame *frame, Ui *ui, bool may_drag) {
    const CrossingState *crossing = frame->game->state;
    Press *press = &view->press;
    if (ui->pointer_is_taken) view->is_mid_move = false;
    zoom(view, ui);
    PointerDrag drag = ui_world_drag(ui, "crossing", POINTER_LEFT);
    /* Each move stands alone, so none may replace an earlier one that is waiting to be sent. */
    ui->changed_id = 0;
    if (!drag.is_held) return let_go(view, frame, true);
    if (drag.began) {
        vec2s start = pointer_of(ui);
        *press =
            (Press){.is_held = true, .pick = pick_at(view, ui, start), .start = start, .at = start};
    }
    if (!press->is_held) return (PressResult){.pick = PICK_NOTHING};
    press->at = glms_vec2_add(press->at, (vec2s){{(float)drag.dx, (float)drag.dy}});
    press->is_drag |= glms_vec2_distance(press->at, press->start) > TAP_RADIUS;
    bool is_figure = press->pick != PICK_NOTHING && press->pick != PICK_BOAT;
    bool can_move =
        may_drag && press->pick != PICK_NOTHING && crossing_is_docked(crossing) &&
        (!is_figure || crossing_counts_with(crossing, (uint32_t)press->pick, crossing->boat));
    /* Another player may have sailed away with the boat during the drag. */
    if (!can_move && (view->animation.carry.state == CARRY_HELD || press->landing))
        return let_go(view, frame, true);
    if (press->is_drag && !can_move)
        framing_pan(&view->framing, &view->layout, drag.dx / ui->height, drag.dy / ui->height);
    else if (press->is_drag && is_figure)
        carry_figure(view, crossing, ui);
    else if (press->is_drag)
        press->landing = landing_dragged_to(view, crossing, ui);
    if (!drag.ended) return (PressResult){.pick = PICK_NOTHING};
    bool was_long_press = ui->device == DEVICE_TOUCH && !press->is_drag && !drag.was_click;
    return let_go(view, frame, drag.was_cancelled || was_long_press);
}

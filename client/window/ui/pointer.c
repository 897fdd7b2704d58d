#include "client/window/ui/pointer.h"

#include "client/window/platform/platform.h"
#include "client/window/ui/fingers.h"

#include <math.h>

enum { DOUBLE_CLICK_RADIUS = 12 };
/* A long press also takes some passes, so that one slow frame does not make a tap into one. */
enum { LONG_PRESS_MS = 500, LONG_PRESS_PASSES = 8 };

bool is_left_press(const InputEvent *event) {
    return event->type == INPUT_POINTER_DOWN && event->button == POINTER_LEFT;
}

static void move_pointer(Ui *ui, double x, double y) {
    if (ui->lock.is_on) return;
    ui->pointer_x = x / ui->points_per_unit;
    ui->pointer_y = y / ui->points_per_unit;
    ui->pointer_moved_last = true;
    ui->touch.has_pointer = false;
    if (!rect_contains(ui->last_click, ui->pointer_x, ui->pointer_y)) ui->last_click = (Rect){0};
}

void ui_lock_pointer(Ui *ui, bool is_locked) {
    if (ui->device == DEVICE_TOUCH) is_locked = false;
    if (is_locked == ui->lock.is_on) return;
    move_pointer(ui, -1, -1);
    ui->lock = (PointerLock){.is_on = is_locked};
}

MouseMotion ui_take_mouse_motion(Ui *ui) {
    MouseMotion motion = ui->lock.motion;
    ui->lock.motion = (MouseMotion){0};
    return motion;
}

bool pointer_on_event(Ui *ui, const InputEvent *event) {
    if (event->type == INPUT_POINTER_MOVED && ui->lock.is_on) {
        ui->lock.motion.right += event->dx;
        ui->lock.motion.up -= event->dy;
    }
    bool is_button = event->type == INPUT_POINTER_DOWN || event->type == INPUT_POINTER_UP;
    if (is_button || event->type == INPUT_POINTER_MOVED) move_pointer(ui, event->x, event->y);
    if (event->type == INPUT_POINTER_LEFT && !ui->drag.id) move_pointer(ui, -1, -1);
    if (event->type == INPUT_POINTER_UNLOCKED || event->type == INPUT_FINGER_DOWN)
        ui_lock_pointer(ui, false);
    if (event->type == INPUT_FINGER_DOWN) ui->pointer_moved_last = true;
    bool is_for_finger = fingers_on_event(ui, event);
    DragState *drag = &ui->drag;
    if (drag->id && event->type == INPUT_FOCUS_LOST) drag->is_released = drag->is_cancelled = true;
    if (drag->finger) {
        drag->is_released |= drag->finger->is_lifted;
        drag->is_cancelled |= drag->finger->is_cancelled;
    } else if (drag->id && event->type == INPUT_POINTER_UP && event->button == drag->button) {
        drag->is_released = true;
    }
    return is_button || is_for_finger || drag->is_released || event->type == INPUT_WHEEL;
}

/* A finger that is still a tap points where it landed, however it has trembled since. */
static void follow_finger(Ui *ui) {
    const Finger *finger = fingers_pointing(ui);
    if (!finger && !ui->touch.has_pointer) return;
    UiPoint at = !finger ? (UiPoint){-1, -1} : finger->has_moved ? finger->at : finger->start;
    ui->pointer_x = at.x;
    ui->pointer_y = at.y;
    ui->touch.has_pointer = finger != NULL;
}

/* If the first click of a double click changed the page, the second must not hit the new page. */
void pointer_begin_pass(Ui *ui, unsigned page) {
    fingers_begin_pass(ui, page != ui->page);
    follow_finger(ui);
    ui->page_changed |= page != ui->page;
    ui->page = page;
    if (!is_left_press(&ui->event)) return;
    if (ui->event.clicks > 1 && ui->last_click.width > 0 && ui->page_changed) {
        ui->event.type = 0;
        return;
    }
    ui->page_changed = false;
    ui->last_click = rect_of_circle(ui->pointer_x, ui->pointer_y, DOUBLE_CLICK_RADIUS);
}

static bool is_click(const Ui *ui) {
    return is_left_press(&ui->event) || fingers_have_tapped(ui);
}

void pointer_end_pass(Ui *ui) {
    /* A click that no widget consumed clears the focus. */
    if (is_click(ui)) ui->focus = 0;
    if (ui->drag.is_released) ui->drag = (DragState){0};
    if (fingers_end_pass(ui) && ui->drag.finger)
        ui->drag.is_released = ui->drag.is_cancelled = ui->is_unsettled = true;
}

bool ui_is_hovered(const Ui *ui, Rect area) {
    if (ui->clip.width > 0) area = rect_intersection(area, ui->clip);
    return !ui->is_disabled && rect_contains(area, ui->pointer_x, ui->pointer_y);
}

bool ui_clicked(Ui *ui, Rect area) {
    bool clicked = ui_use_event_if(ui, is_click(ui) && ui_is_hovered(ui, area));
    if (clicked) ui->focus = 0;
    return clicked;
}

int ui_scrolled(Ui *ui, Rect area) {
    bool scrolled = ui_use_event_if(ui, ui->event.type == INPUT_WHEEL && ui_is_hovered(ui, area));
    return scrolled ? (int)ui->event.dy : 0;
}

static bool is_press(const Ui *ui, int button) {
    return (ui->event.type == INPUT_POINTER_DOWN && ui->event.button == button) ||
           (button == POINTER_LEFT && fingers_changed(ui, INPUT_FINGER_DOWN));
}

static void begin_drag(Ui *ui, const char *id, int button) {
    Finger *finger = ui->event.type == INPUT_POINTER_DOWN ? NULL : ui->touch.changed;
    ui->drag = (DragState){ui_id(id),
                           button,
                           ui->pointer_x,
                           ui->pointer_y,
                           .is_released = finger && finger->is_lifted,
                           .finger = finger};
    if (!ui->drag.is_released) ui->event.type = 0;
    ui->focus = 0;
}

static PointerDrag update_drag(Ui *ui, const char *id, int button, bool may_begin) {
    DragState *state = &ui->drag;
    bool begins = may_begin && !state->id;
    if (begins) begin_drag(ui, id, button);
    if (state->id != ui_id(id) || state->button != button) return (PointerDrag){0};
    PointerDrag drag = {true,
                        begins,
                        state->is_released,
                        .was_cancelled = state->is_cancelled,
                        .dx = ui->pointer_x - state->x,
                        .dy = ui->pointer_y - state->y};
    state->x = ui->pointer_x;
    state->y = ui->pointer_y;
    state->distance += hypot(drag.dx, drag.dy);
    drag.was_click = drag.ended && !drag.was_cancelled &&
                     (state->finger ? ui_use_event_if(ui, fingers_have_tapped(ui))
                                    : state->distance <= MAX_CLICK_DISTANCE);
    if (ui->is_draw_only || drag.began || drag.ended) ui->changed_id = state->id;
    return drag;
}

static bool landed_in(const Ui *ui, const Finger *finger, Rect area) {
    if (ui->clip.width > 0) area = rect_intersection(area, ui->clip);
    return finger && finger != ui->drag.finger && !ui->is_disabled &&
           rect_contains(area, finger->start.x, finger->start.y);
}

static bool begins_drag_in(const Ui *ui, Rect area) {
    if (!ui->scrolling || !ui->touch.changed)
        return is_press(ui, POINTER_LEFT) && ui_is_hovered(ui, area);
    const Finger *finger = fingers_changed(ui, INPUT_FINGER_MOVED);
    if (!finger) return fingers_have_tapped(ui) && ui_is_hovered(ui, area);
    return landed_in(ui, finger, area) &&
           fabs(finger->at.x - finger->start.x) > fabs(finger->at.y - finger->start.y);
}

PointerDrag ui_drag(Ui *ui, const char *id, Rect area) {
    PointerDrag drag = update_drag(ui, id, POINTER_LEFT, begins_drag_in(ui, area));
    if (drag.is_held) ui->pointer_is_taken = true;
    return drag;
}

PointerDrag ui_world_drag(Ui *ui, const char *id, int button) {
    /* A finger that joins another on the scene is for a pinch. */
    bool is_second = false;
    for (size_t i = 0; ui->touch.changed && i < MAX_FINGERS; i++)
        is_second |= ui->touch.fingers[i].is_on_world;
    PointerDrag drag = update_drag(ui, id, button,
                                   !ui->is_disabled && !ui->pointer_is_taken && !is_second &&
                                       is_press(ui, button));
    if (drag.began && ui->drag.finger) ui->drag.finger->is_on_world = true;
    return drag;
}

bool ui_world_is_hovered(const Ui *ui) {
    return !ui->pointer_is_taken && ui_is_hovered(ui, (Rect){0, 0, ui->width, ui->height});
}

int ui_world_scrolled(Ui *ui) {
    return ui->pointer_is_taken ? 0 : ui_scrolled(ui, (Rect){0, 0, ui->width, ui->height});
}

double ui_world_pinch(const Ui *ui) {
    return ui->is_disabled ? 1 : ui->touch.zoom;
}

bool ui_world_long_press(Ui *ui, UiPoint *at) {
    if (ui->is_disabled || !ui->is_draw_only || fingers_count(ui) != 1) return false;
    for (Finger *finger = ui->touch.fingers; finger < ui->touch.fingers + MAX_FINGERS; finger++) {
        if (!finger->is_on_world || finger->has_moved || finger->is_spent ||
            finger->passes < LONG_PRESS_PASSES ||
            platform_now_ms() - finger->landed_ms < LONG_PRESS_MS)
            continue;
        finger->is_spent = true;
        *at = finger->start;
        return true;
    }
    return false;
}

static Finger *captured_by(Ui *ui, uint64_t id) {
    for (Finger *finger = ui->touch.fingers; finger < ui->touch.fingers + MAX_FINGERS; finger++)
        if (finger->role == FINGER_CAPTURED && finger->owner == id) return finger;
    return NULL;
}

TouchDrag ui_touch_swipe(Ui *ui, uint64_t id, Rect area, bool takes_taps) {
    Finger *finger = captured_by(ui, id),
           *offered = fingers_changed(ui, takes_taps ? INPUT_FINGER_DOWN : INPUT_FINGER_MOVED);
    bool begins = ui_use_event_if(ui, !finger && landed_in(ui, offered, area));
    if (begins) {
        finger = offered;
        finger->role = FINGER_CAPTURED;
        finger->owner = id;
        finger->is_on_world = false;
    }
    if (!finger) return (TouchDrag){0};
    bool is_up = finger->is_lifted && !finger->is_cancelled;
    TouchDrag drag = {true,
                      begins,
                      finger->is_lifted,
                      is_up && !finger->has_moved,
                      finger->start,
                      finger->at,
                      finger->at.x - finger->seen.x,
                      finger->at.y - finger->seen.y,
                      finger->is_cancelled ? 0 : finger->speed_down};
    finger->seen = finger->at;
    return drag;
}

TouchDrag ui_touch_drag(Ui *ui, const char *id, Rect area) {
    return ui_touch_swipe(ui, ui_id(id), area, true);
}

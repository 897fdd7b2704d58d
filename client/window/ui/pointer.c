#include "client/window/ui/pointer.h"

#include <math.h>

enum { DOUBLE_CLICK_RADIUS = 12, MAX_CLICK_DISTANCE = 5 };

bool is_left_press(const InputEvent *event) {
    return event->type == INPUT_POINTER_DOWN && event->button == POINTER_LEFT;
}

static void move_pointer(Ui *ui, double x, double y) {
    if (ui->lock.is_on) return;
    ui->pointer_x = x / ui->points_per_unit;
    ui->pointer_y = y / ui->points_per_unit;
    ui->pointer_moved_last = true;
    if (!rect_contains(ui->last_click, ui->pointer_x, ui->pointer_y)) ui->last_click = (Rect){0};
}

void ui_lock_pointer(Ui *ui, bool is_locked) {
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
    if (event->type == INPUT_POINTER_UNLOCKED) ui_lock_pointer(ui, false);
    bool is_released = event->type == INPUT_POINTER_UP && event->button == ui->drag.button;
    if (ui->drag.id && (is_released || event->type == INPUT_FOCUS_LOST))
        ui->drag.is_released = true;
    return is_button || ui->drag.is_released || event->type == INPUT_WHEEL;
}

/* If the first click of a double click changed the page, the second must not hit the new page. */
void pointer_begin_pass(Ui *ui, unsigned page) {
    ui->page_changed |= page != ui->page;
    ui->page = page;
    if (!is_left_press(&ui->event)) return;
    if (ui->event.clicks > 1 && ui->last_click.width > 0 && ui->page_changed) {
        ui->event.type = 0;
        return;
    }
    ui->page_changed = false;
    ui->last_click = rect_grown((Rect){ui->pointer_x, ui->pointer_y, 0, 0}, DOUBLE_CLICK_RADIUS);
}

void pointer_end_pass(Ui *ui) {
    /* A click that no widget consumed clears the focus. */
    if (is_left_press(&ui->event)) ui->focus = 0;
    if (ui->drag.is_released) ui->drag = (DragState){0};
}

bool ui_is_hovered(const Ui *ui, Rect area) {
    if (ui->clip.width > 0) area = rect_intersection(area, ui->clip);
    return !ui->is_disabled && rect_contains(area, ui->pointer_x, ui->pointer_y);
}

bool ui_clicked(Ui *ui, Rect area) {
    bool clicked = ui_use_event_if(ui, is_left_press(&ui->event) && ui_is_hovered(ui, area));
    if (clicked) ui->focus = 0;
    return clicked;
}

int ui_scrolled(Ui *ui, Rect area) {
    bool scrolled = ui_use_event_if(ui, ui->event.type == INPUT_WHEEL && ui_is_hovered(ui, area));
    return scrolled ? (int)ui->event.dy : 0;
}

static PointerDrag update_drag(Ui *ui, const char *id, int button, bool may_begin) {
    DragState *state = &ui->drag;
    bool begins = may_begin && !state->id && ui->event.type == INPUT_POINTER_DOWN &&
                  ui->event.button == button;
    if (begins) {
        *state = (DragState){ui_id(id), button, ui->pointer_x, ui->pointer_y, .distance = 0};
        ui->event.type = 0;
        ui->focus = 0;
    }
    if (state->id != ui_id(id) || state->button != button) return (PointerDrag){0};
    PointerDrag drag = {true, begins, state->is_released, .dx = ui->pointer_x - state->x,
                        .dy = ui->pointer_y - state->y};
    state->x = ui->pointer_x;
    state->y = ui->pointer_y;
    state->distance += hypot(drag.dx, drag.dy);
    drag.was_click = drag.ended && state->distance <= MAX_CLICK_DISTANCE;
    if (ui->is_draw_only || drag.began || drag.ended) ui->changed_id = state->id;
    return drag;
}

PointerDrag ui_drag(Ui *ui, const char *id, Rect area) {
    PointerDrag drag = update_drag(ui, id, POINTER_LEFT, ui_is_hovered(ui, area));
    if (drag.is_held) ui->pointer_is_taken = true;
    return drag;
}

PointerDrag ui_world_drag(Ui *ui, const char *id, int button) {
    return update_drag(ui, id, button, !ui->is_disabled && !ui->pointer_is_taken);
}

int ui_world_scrolled(Ui *ui) {
    return ui->pointer_is_taken ? 0 : ui_scrolled(ui, (Rect){0, 0, ui->width, ui->height});
}

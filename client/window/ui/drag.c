#include "client/window/ui/drag.h"

#include <math.h>

enum { MAX_CLICK_DISTANCE = 5 };

static PointerDrag update_drag(Ui *ui, const char *id, Uint8 button, bool may_begin) {
    DragState *grip = &ui->drag;
    bool begins = may_begin && !grip->id && ui->event.type == SDL_MOUSEBUTTONDOWN &&
                  ui->event.button.button == button;
    if (begins) {
        *grip = (DragState){ui_id(id), button, ui->pointer_x, ui->pointer_y, .distance = 0};
        ui->event.type = 0;
        ui_focus(ui, NULL);
    }
    if (grip->id != ui_id(id) || grip->button != button) return (PointerDrag){0};
    PointerDrag drag = {true, begins, grip->is_released, .dx = ui->pointer_x - grip->x,
                        .dy = ui->pointer_y - grip->y};
    grip->x = ui->pointer_x;
    grip->y = ui->pointer_y;
    grip->distance += hypot(drag.dx, drag.dy);
    drag.was_click = drag.ended && grip->distance <= MAX_CLICK_DISTANCE;
    if (ui->is_draw_only || drag.began || drag.ended) ui->changed_id = grip->id;
    return drag;
}

PointerDrag ui_drag(Ui *ui, const char *id, Rect area) {
    PointerDrag drag = update_drag(ui, id, SDL_BUTTON_LEFT, ui_is_hovered(ui, area));
    if (drag.is_held) ui->pointer_is_taken = true;
    return drag;
}

PointerDrag ui_world_drag(Ui *ui, const char *id, Uint8 sdl_button) {
    return update_drag(ui, id, sdl_button, !ui->is_disabled && !ui->pointer_is_taken);
}

int ui_world_scrolled(Ui *ui) {
    return ui->pointer_is_taken ? 0 : ui_scrolled(ui, (Rect){0, 0, ui->width, ui->height});
}

static bool is_down(const Ui *ui, KeyCode code) {
    return code && ui->keys.are_down[code] && !ui->is_typing && !ui->is_disabled;
}

bool ui_held(const Ui *ui, Bind bind) {
    return is_down(ui, ui->bindings->keys[DEVICE_KEYBOARD][bind]) ||
           is_down(ui, ui->bindings->keys[DEVICE_GAMEPAD][bind]);
}

bool ui_pressed(const Ui *ui, Bind bind) {
    return ui_event_is(ui, bind) && !ui->key_repeats && ui_held(ui, bind);
}

int ui_held_axis(const Ui *ui, Bind less, Bind more) {
    return ui_held(ui, more) - ui_held(ui, less);
}

Sticks ui_sticks(const Ui *ui) {
    return ui->is_typing || ui->is_disabled ? (Sticks){0} : ui->sticks;
}

static int either_held(const Ui *ui, Bind bind, KeyCode arrow) {
    return ui_held(ui, bind) || is_down(ui, arrow);
}

HeldKeys ui_held_keys(Ui *ui) {
    ui->reads_move_keys = true;
    int x = either_held(ui, BIND_RIGHT, SDL_SCANCODE_RIGHT) -
            either_held(ui, BIND_LEFT, SDL_SCANCODE_LEFT),
        z = either_held(ui, BIND_FORWARD, SDL_SCANCODE_UP) -
            either_held(ui, BIND_BACK, SDL_SCANCODE_DOWN);
    return (HeldKeys){x ? x : ui_sticks(ui).x, z ? z : ui_sticks(ui).z, ui_held(ui, BIND_RUN),
                      ui_held(ui, BIND_ACT)};
}

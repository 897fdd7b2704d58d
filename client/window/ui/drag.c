#include "client/window/ui/drag.h"

#include <math.h>

enum { LONGEST_CLICK = 5 };

static PointerDrag follow_drag(Ui *ui, const char *id, Uint8 button, bool may_begin) {
    Grip *grip = &ui->grip;
    bool begins = may_begin && !grip->id && ui->event.type == SDL_MOUSEBUTTONDOWN &&
                  ui->event.button.button == button;
    if (begins) {
        *grip = (Grip){ui_id(id), button, ui->pointer_x, ui->pointer_y, .travel = 0};
        ui->event.type = 0;
        ui_focus(ui, NULL);
    }
    if (grip->id != ui_id(id) || grip->button != button) return (PointerDrag){0};
    PointerDrag drag = {true, begins, grip->is_let_go, .dx = ui->pointer_x - grip->x,
                        .dy = ui->pointer_y - grip->y};
    grip->x = ui->pointer_x;
    grip->y = ui->pointer_y;
    grip->travel += hypot(drag.dx, drag.dy);
    drag.was_click = drag.ended && grip->travel <= LONGEST_CLICK;
    if (ui->only_draws || drag.began || drag.ended) ui->adjusted = grip->id;
    return drag;
}

PointerDrag ui_drag(Ui *ui, const char *id, Rect area) {
    PointerDrag drag = follow_drag(ui, id, SDL_BUTTON_LEFT, ui_points_at(ui, area));
    if (drag.is_held) ui->pointer_is_taken = true;
    return drag;
}

PointerDrag ui_world_drag(Ui *ui, const char *id, Uint8 sdl_button) {
    return follow_drag(ui, id, sdl_button, !ui->is_inert && !ui->pointer_is_taken);
}

int ui_world_scrolled(Ui *ui) {
    return ui->pointer_is_taken ? 0 : ui_scrolled(ui, (Rect){0, 0, ui->width, ui->height});
}

static bool is_down(const Ui *ui, Place place) {
    return place && ui->keys.are_down[place] && !ui->is_typing && !ui->is_inert;
}

bool ui_held(const Ui *ui, Bind bind) {
    return is_down(ui, ui->bindings->places[DEVICE_KEYBOARD][bind]) ||
           is_down(ui, ui->bindings->places[DEVICE_GAMEPAD][bind]);
}

bool ui_struck(const Ui *ui, Bind bind) {
    return ui_event_is(ui, bind) && !ui->key_repeats && ui_held(ui, bind);
}

int ui_held_pair(const Ui *ui, Bind less, Bind more) {
    return ui_held(ui, more) - ui_held(ui, less);
}

Sticks ui_sticks(const Ui *ui) {
    return ui->is_typing || ui->is_inert ? (Sticks){0} : ui->sticks;
}

static int either_held(const Ui *ui, Bind bind, Place arrow) {
    return ui_held(ui, bind) || is_down(ui, arrow);
}

HeldKeys ui_held_keys(Ui *ui) {
    ui->steers = true;
    int x = either_held(ui, BIND_RIGHT, SDL_SCANCODE_RIGHT) -
            either_held(ui, BIND_LEFT, SDL_SCANCODE_LEFT),
        z = either_held(ui, BIND_FORWARD, SDL_SCANCODE_UP) -
            either_held(ui, BIND_BACK, SDL_SCANCODE_DOWN);
    return (HeldKeys){x ? x : ui_sticks(ui).x, z ? z : ui_sticks(ui).z, ui_held(ui, BIND_RUN),
                      ui_held(ui, BIND_ACT)};
}

#include "client/window/ui/ui.h"

#include "common/text/unicode.h"

#include <math.h>
#include <stdlib.h>

enum { DOUBLE_CLICK_RADIUS = 12 };

static bool is_left_press(const SDL_Event *event) {
    return event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT;
}

static bool may_focus_a_field(const void *context, const SDL_Event *event) {
    const Ui *ui = context;
    if (is_left_press(event))
        return rect_contains(ui->field, event->button.x / ui->points_per_unit,
                             event->button.y / ui->points_per_unit);
    if (event->type != SDL_KEYDOWN) return false;
    SDL_Keycode key = event->key.keysym.sym;
    return key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_TAB;
}

bool ui_open(Ui *ui, const Bindings *bindings, Error *err) {
    *ui = (Ui){.bindings = bindings, .pointer_x = -1, .pointer_y = -1, .points_per_unit = 1};
    text_input_watch(may_focus_a_field, ui);
    return canvas_open(&ui->canvas, err) && text_cache_init(&ui->text_cache, err);
}

void ui_close(Ui *ui) {
    text_input_watch(NULL, NULL);
    text_cache_free(&ui->text_cache);
    canvas_close(&ui->canvas);
    free(ui->tab_order.items);
    cJSON_Delete(ui->report);
}

static void move_pointer(Ui *ui, int x, int y) {
    if (ui->lock.is_on) return;
    ui->pointer_x = x / ui->points_per_unit;
    ui->pointer_y = y / ui->points_per_unit;
    ui->pointer_moved_last = true;
    if (!rect_contains(ui->last_click, ui->pointer_x, ui->pointer_y)) ui->last_click = (Rect){0};
}

/* Ctrl with a non-Latin letter still gives text. With Alt too, it may be AltGr, which should. */
static bool is_control_key(const SDL_KeyboardEvent *key) {
    return key->state == SDL_PRESSED && (key->keysym.mod & KMOD_CTRL) &&
           !(key->keysym.mod & KMOD_ALT);
}

static bool is_window_event(const SDL_Event *event, SDL_WindowEventID which) {
    return event->type == SDL_WINDOWEVENT && event->window.event == which;
}

/* Gives true if it ends a drag, or lets go of keys. */
static bool track_held_input(Ui *ui, const SDL_Event *event) {
    bool loses_focus = is_window_event(event, SDL_WINDOWEVENT_FOCUS_LOST);
    if (loses_focus) ui->keys = (Keyboard){0}, ui->is_in_background = true;
    if (is_window_event(event, SDL_WINDOWEVENT_FOCUS_GAINED)) ui->is_in_background = false;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        ui->keys.are_down[event->key.keysym.scancode] =
            event->type == SDL_KEYDOWN &&
            !(event->key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
    bool is_released = event->type == SDL_MOUSEBUTTONUP && event->button.button == ui->drag.button;
    if (ui->drag.id && (is_released || loses_focus)) ui->drag.is_released = true;
    return loses_focus || ui->drag.is_released;
}

void ui_lock_pointer(Ui *ui, bool is_locked) {
    if (is_locked == ui->lock.is_on) return;
    move_pointer(ui, -1, -1);
    ui->lock = (PointerLock){.is_on = is_locked};
}

MouseMotion ui_take_mouse_motion(Ui *ui) {
    MouseMotion travel = ui->lock.motion;
    ui->lock.motion = (MouseMotion){0};
    return travel;
}

static void track_composition(Ui *ui, const SDL_Event *event) {
    Composition *composition = &ui->composition;
    bool is_long = event->type == SDL_TEXTEDITING_EXT;
    if (event->type == SDL_TEXTINPUT) *composition = (Composition){0};
    if (event->type != SDL_TEXTEDITING && !is_long) return;
    text_copy(composition->text, sizeof composition->text,
              is_long ? event->editExt.text : event->edit.text);
    composition->caret = (size_t)SDL_max(is_long ? event->editExt.start : event->edit.start, 0);
}

GamepadMode ui_gamepad_mode(const Ui *ui) {
    if (ui->has_dialog || !ui->keys_are_commands) return GAMEPAD_MODE_MENU;
    return ui->reads_move_keys ? GAMEPAD_MODE_MOVE : GAMEPAD_MODE_SELECT;
}

bool ui_on_event(Ui *ui, const SDL_Event *event) {
    track_composition(ui, event);
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN)
        ui->device = event_is_from_gamepad(event) ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
    if (event->type == SDL_MOUSEMOTION && ui->lock.is_on) {
        ui->lock.motion.right += event->motion.xrel;
        ui->lock.motion.up -= event->motion.yrel;
    }
    if (event->type == SDL_MOUSEMOTION) move_pointer(ui, event->motion.x, event->motion.y);
    bool is_button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    if (is_button) move_pointer(ui, event->button.x, event->button.y);
    if (is_window_event(event, SDL_WINDOWEVENT_LEAVE) && !ui->drag.id) move_pointer(ui, -1, -1);
    if (event->type == SDL_KEYDOWN) ui->pointer_moved_last = false;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        ui->key_repeats = event->key.repeat;
        if (!ui->key_repeats) ui->key_was_shortcut = is_control_key(&event->key);
    }
    return track_held_input(ui, event) || is_button || event->type == SDL_KEYDOWN ||
           event->type == SDL_TEXTINPUT || event->type == SDL_MOUSEWHEEL ||
           (event->type == SDL_KEYUP && event->key.keysym.sym == SDLK_ESCAPE);
}

/* The rest of a double click was aimed at the page that its first click saw. */
static void drop_stray_click(Ui *ui, unsigned page) {
    ui->page_changed |= page != ui->page;
    ui->page = page;
    if (!is_left_press(&ui->event)) return;
    if (ui->event.button.clicks > 1 && ui->last_click.width > 0 && ui->page_changed) {
        ui->event.type = 0;
        return;
    }
    ui->page_changed = false;
    ui->last_click = rect_grown((Rect){ui->pointer_x, ui->pointer_y, 0, 0}, DOUBLE_CLICK_RADIUS);
}

void ui_begin(Ui *ui, const Display *display, unsigned page, const SDL_Event *event) {
    ui->scale = display->scale;
    ui->points_per_unit = ui->scale / display->pixels_per_point;
    ui->width = display->width / ui->scale;
    ui->height = display->height / ui->scale;
    ui->event = event ? *event : (SDL_Event){0};
    ui->is_draw_only = !event;
    drop_stray_click(ui, page);
    if (ui->event.type == SDL_TEXTINPUT && ui->key_was_shortcut) ui->event.type = 0;
    ui->keys_are_commands = ui->reads_move_keys = ui->has_dialog = false;
    ui->command = BIND_NONE;
    ui->changed_id = 0;
    ui->canvas.shapes.count = ui->tab_order.count = ui->list_count = 0;
    ui->pointer_is_taken = ui->pointer_is_on_target = ui->is_disabled = ui->is_typing = false;
    cJSON_Delete(ui->report);
    ui->report = ui->reports ? cJSON_CreateObject() : NULL;
    if (!ui->report) return;
    cJSON_AddObjectToObject(ui->report, "targets");
    static const char *const lists[] = {"texts", "shortened", "cards", "controls", "pictures"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) cJSON_AddArrayToObject(ui->report, lists[i]);
}

void ui_end(Ui *ui) {
    ui->is_disabled = false;
    ui_move_focus(ui);
    /* A click on nothing takes the focus away. */
    if (is_left_press(&ui->event)) ui->focus = 0;
    ui_update_focus_ring(ui);
    if (ui->drag.is_released) ui->drag = (DragState){0};
    if (ui->is_typing) ui->keys = (Keyboard){0};
    if (!ui->is_typing) ui->composition = (Composition){0};
    /* Left on wherever it can be: what is typed while it is off never reaches the queue. */
    bool wants_text = ui->is_typing || !ui->keys_are_commands;
    /* Stopping empties the queue of text, so it waits until the frame's events have been used. */
    if (wants_text || ui->is_draw_only) text_input_enable(wants_text);
}

void ui_draw(Ui *ui, const Display *display) {
    canvas_draw(&ui->canvas, display->width, display->height);
    text_cache_end_frame(&ui->text_cache);
}

bool ui_use_event_if(Ui *ui, bool condition) {
    if (!condition || ui->is_disabled) return false;
    ui->event.type = 0;
    return true;
}

bool ui_is_hovered(const Ui *ui, Rect area) {
    return !ui->is_disabled && rect_contains(area, ui->pointer_x, ui->pointer_y);
}

bool ui_clicked(Ui *ui, Rect area) {
    bool clicked = ui_use_event_if(ui, is_left_press(&ui->event) && ui_is_hovered(ui, area));
    if (clicked) ui->focus = 0;
    return clicked;
}

int ui_scrolled(Ui *ui, Rect area) {
    bool scrolled =
        ui_use_event_if(ui, ui->event.type == SDL_MOUSEWHEEL && ui_is_hovered(ui, area));
    return scrolled ? -ui->event.wheel.y : 0;
}

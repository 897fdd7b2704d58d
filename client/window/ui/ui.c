#include "client/window/ui/ui.h"

#include "client/window/ui/fingers.h"

#include <stdlib.h>

static bool may_focus_a_field(const void *context, const InputEvent *event) {
    const Ui *ui = context;
    bool is_click = is_left_press(event) || event->type == INPUT_FINGER_UP;
    for (size_t i = 0; is_click && i < ui->field_count; i++)
        if (rect_contains(ui->fields[i], event->x / ui->points_per_unit,
                          event->y / ui->points_per_unit))
            return true;
    if (event->type != INPUT_KEY_DOWN) return false;
    KeySymbol key = event->key;
    return key == KEY_RETURN || key == KEY_KP_ENTER || key == KEY_TAB;
}

bool ui_init(Ui *ui, const Bindings *bindings, Error *err) {
    *ui = (Ui){.bindings = bindings, .pointer_x = -1, .pointer_y = -1, .points_per_unit = 1};
    ui->pointer_moved_last = true; /* No focus ring shows until a key has been used. */
    if (events_prefers_touch()) ui->device = DEVICE_TOUCH;
    text_input_watch(may_focus_a_field, ui);
    return canvas_init(&ui->canvas, err) && text_cache_init(&ui->text_cache, err);
}

void ui_free(Ui *ui) {
    text_input_watch(NULL, NULL);
    text_cache_free(&ui->text_cache);
    canvas_free(&ui->canvas);
    accessible_tree_free(&ui->tree);
    free(ui->tab_order.items);
    cJSON_Delete(ui->report);
}

static void track_device(Ui *ui, const InputEvent *event) {
    bool is_key = event->type == INPUT_KEY_DOWN, is_finger = event->type == INPUT_FINGER_DOWN;
    if (!is_key && !is_finger && event->type != INPUT_POINTER_DOWN) return;
    /* An on-screen keyboard sends keys too. */
    if (is_key && !event->is_from_gamepad && ui->is_typing && ui->device == DEVICE_TOUCH) return;
    ui->device = is_finger                ? DEVICE_TOUCH
                 : event->is_from_gamepad ? DEVICE_GAMEPAD
                                          : DEVICE_KEYBOARD;
    ui->shows_keys = is_key && (ui->shows_keys || !ui->is_typing);
}

bool ui_on_event(Ui *ui, const InputEvent *event) {
    track_device(ui, event);
    if (event->type == INPUT_FOCUS_LOST) ui->is_in_background = true;
    if (event->type == INPUT_FOCUS_GAINED) ui->is_in_background = false;
    if (event->type == INPUT_CONTROL_FOCUSED)
        ui_focus(ui, event->control[0] ? event->control : NULL);
    if (event->type == INPUT_KEY_DOWN || event->type == INPUT_CONTROL_FOCUSED)
        ui->pointer_moved_last = false;
    bool is_for_pointer = pointer_on_event(ui, event);
    return keyboard_on_event(ui, event) || is_for_pointer || event->control;
}

bool ui_is_held(const Ui *ui) {
    for (size_t i = 0; i < SCANCODE_COUNT; i++)
        if (ui->keys.are_down[i]) return true;
    Sticks sticks = ui->sticks;
    return ui->drag.id || fingers_count(ui) > 0 || sticks.x != 0 || sticks.z != 0 ||
           sticks.look_right != 0 || sticks.look_up != 0;
}

static Rect safe_area(const Ui *ui, Insets insets) {
    double unit = ui->points_per_unit;
    return (Rect){insets.left / unit, insets.top / unit,
                  ui->width - (insets.left + insets.right) / unit,
                  ui->height - (insets.top + insets.bottom) / unit};
}

void ui_begin(Ui *ui, const Display *display, unsigned page, const InputEvent *event) {
    ui->scale = display->scale;
    ui->points_per_unit = ui->scale / display->pixels_per_point;
    ui->width = display->width / ui->scale;
    ui->height = display->height / ui->scale;
    ui->safe = safe_area(ui, display->insets);
    ui->pass++;
    ui->is_unsettled = ui->is_animating = false;
    ui->event = event ? *event : (InputEvent){0};
    ui->is_draw_only = !event;
    pointer_begin_pass(ui, page);
    if (ui->event.type == INPUT_TEXT && ui->key_was_shortcut) ui->event.type = 0;
    ui->keys_are_commands = ui->reads_move_keys = ui->has_dialog = false;
    ui->command = BIND_NONE;
    ui->changed_id = 0;
    ui->section = SECTION_OTHER;
    accessible_tree_clear(&ui->tree);
    ui->canvas.shapes.count = ui->tab_order.count = ui->list_count = ui->field_count = 0;
    ui->pointer_is_taken = ui->pointer_is_on_target = ui->is_disabled = false;
    /* The widgets that are described before the field must not take its keys either. */
    ui->is_typing = ui->typing_in && ui->typing_in == ui->focus;
    ui->typing_in = 0;
    layout_report_begin_pass(ui);
}

void ui_end(Ui *ui) {
    ui->is_disabled = false;
    ui->is_typing = ui->typing_in != 0;
    pointer_end_pass(ui);
    focus_end_pass(ui);
    accessible_tree_finish(&ui->tree);
    if (ui->is_typing) ui->keys = (Keyboard){0};
    if (!ui->is_typing) ui->composition = (Composition){0};
    /* Text input stays on wherever it can, because what is typed while it is off is lost. */
    bool wants_text = ui->is_typing || !ui->keys_are_commands;
    /* Turning it off drops queued text, so that waits until the frame's events have been used. */
    if (wants_text || ui->is_draw_only) text_input_enable(wants_text);
}

void ui_draw(Ui *ui, const Display *display) {
    canvas_draw(&ui->canvas, display->width, display->height);
    text_cache_end_frame(&ui->text_cache);
}

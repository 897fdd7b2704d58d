#include "client/window/ui/ui.h"

#include "client/window/platform/accessibility.h"
#include "common/math/hash.h"
#include "common/text/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DOUBLE_CLICK_RADIUS = 12 };

static bool is_left_press(const InputEvent *event) {
    return event->type == INPUT_POINTER_DOWN && event->button == POINTER_LEFT;
}

static bool may_focus_a_field(const void *context, const InputEvent *event) {
    const Ui *ui = context;
    if (is_left_press(event))
        return rect_contains(ui->field, event->x / ui->points_per_unit,
                             event->y / ui->points_per_unit);
    if (event->type != INPUT_KEY_DOWN) return false;
    KeySymbol key = event->key;
    return key == KEY_RETURN || key == KEY_KP_ENTER || key == KEY_TAB;
}

bool ui_init(Ui *ui, const Bindings *bindings, Error *err) {
    *ui = (Ui){.bindings = bindings, .pointer_x = -1, .pointer_y = -1, .points_per_unit = 1};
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

static void move_pointer(Ui *ui, double x, double y) {
    if (ui->lock.is_on) return;
    ui->pointer_x = x / ui->points_per_unit;
    ui->pointer_y = y / ui->points_per_unit;
    ui->pointer_moved_last = true;
    if (!rect_contains(ui->last_click, ui->pointer_x, ui->pointer_y)) ui->last_click = (Rect){0};
}

/* Ctrl with a non-Latin letter still sends text. Ctrl with Alt may be AltGr, which should. */
static bool is_control_key(const InputEvent *event) {
    return event->type == INPUT_KEY_DOWN && (event->modifiers & MODIFIER_CTRL) &&
           !(event->modifiers & MODIFIER_ALT);
}

/* Returns true if the event ends a drag or releases all keys. */
static bool track_held_input(Ui *ui, const InputEvent *event) {
    bool loses_focus = event->type == INPUT_FOCUS_LOST;
    if (loses_focus) ui->keys = (Keyboard){0}, ui->is_in_background = true;
    if (event->type == INPUT_FOCUS_GAINED) ui->is_in_background = false;
    if (event->type == INPUT_KEY_DOWN || event->type == INPUT_KEY_UP)
        ui->keys.are_down[event->scancode] =
            event->type == INPUT_KEY_DOWN &&
            !(event->modifiers & (MODIFIER_CTRL | MODIFIER_ALT | MODIFIER_GUI));
    bool is_released = event->type == INPUT_POINTER_UP && event->button == ui->drag.button;
    if (ui->drag.id && (is_released || loses_focus)) ui->drag.is_released = true;
    return loses_focus || ui->drag.is_released;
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

static void track_composition(Ui *ui, const InputEvent *event) {
    Composition *composition = &ui->composition;
    if (event->type == INPUT_TEXT) *composition = (Composition){0};
    if (event->type != INPUT_COMPOSITION) return;
    text_copy(composition->text, sizeof composition->text, event->text);
    composition->caret = event->caret;
}

GamepadMode ui_gamepad_mode(const Ui *ui) {
    if (ui->has_dialog || !ui->keys_are_commands) return GAMEPAD_MODE_MENU;
    return ui->reads_move_keys ? GAMEPAD_MODE_MOVE : GAMEPAD_MODE_SELECT;
}

bool ui_on_event(Ui *ui, const InputEvent *event) {
    track_composition(ui, event);
    if (event->type == INPUT_KEY_DOWN || event->type == INPUT_POINTER_DOWN)
        ui->device = event->is_from_gamepad ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
    if (event->type == INPUT_POINTER_MOVED && ui->lock.is_on) {
        ui->lock.motion.right += event->dx;
        ui->lock.motion.up -= event->dy;
    }
    if (event->type == INPUT_POINTER_MOVED) move_pointer(ui, event->x, event->y);
    bool is_button = event->type == INPUT_POINTER_DOWN || event->type == INPUT_POINTER_UP;
    if (is_button) move_pointer(ui, event->x, event->y);
    if (event->type == INPUT_POINTER_LEFT && !ui->drag.id) move_pointer(ui, -1, -1);
    if (event->type == INPUT_KEY_DOWN) ui->pointer_moved_last = false;
    if (event->type == INPUT_KEY_DOWN || event->type == INPUT_KEY_UP) {
        ui->key_repeats = event->is_repeat;
        if (!ui->key_repeats) ui->key_was_shortcut = is_control_key(event);
    }
    if (event->type == INPUT_POINTER_UNLOCKED) ui_lock_pointer(ui, false);
    if (event->type == INPUT_CONTROL_FOCUSED) {
        ui_focus(ui, event->control[0] ? event->control : NULL);
        ui->pointer_moved_last = false;
    }
    return track_held_input(ui, event) || is_button || event->control ||
           event->type == INPUT_KEY_DOWN || event->type == INPUT_TEXT ||
           event->type == INPUT_WHEEL || (event->type == INPUT_KEY_UP && event->key == KEY_ESCAPE);
}

/* The pointer. */

enum { MAX_CLICK_DISTANCE = 5 };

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
        ui_focus(ui, NULL);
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

/* Keys. */

enum { DIGITS = 10 };

static bool use_key_if(Ui *ui, bool condition) {
    bool used = ui_use_event_if(ui, ui->event.type == INPUT_KEY_DOWN && condition);
    if (used) ui->keys.are_down[ui->event.scancode] = false;
    return used;
}

static bool has_modifier(const Ui *ui, unsigned modifiers) {
    return ui->event.type == INPUT_KEY_DOWN && ui->event.modifiers & modifiers;
}

bool ui_has_shift(const Ui *ui) {
    return has_modifier(ui, MODIFIER_SHIFT);
}

/* If the layout lacks a Latin letter, as Cyrillic ones do, its position on a US keyboard counts. */
static bool key_matches(const InputEvent *pressed, KeySymbol key) {
    if (pressed->key == key || (key == KEY_RETURN && pressed->key == KEY_KP_ENTER)) return true;
    return key >= 'a' && key <= 'z' && pressed->scancode == SCANCODE_A + (key - 'a') &&
           !keyboard_has_key(key);
}

bool ui_key(Ui *ui, KeySymbol key) {
    if (ui->key_repeats && (key == KEY_RETURN || key == KEY_ESCAPE)) return false;
    return use_key_if(ui, key_matches(&ui->event, key));
}

static bool has_no_modifier(const Ui *ui) {
    return !has_modifier(ui, MODIFIER_CTRL | MODIFIER_ALT | MODIFIER_GUI);
}

/* Repeats are consumed too, or the key would count as held for the action that is bound to it. */
bool ui_shortcut(Ui *ui, KeySymbol key) {
    bool used = !ui->is_typing && has_no_modifier(ui) && ui_key(ui, key) && !ui->key_repeats;
    if (used && key != KEY_RETURN) ui->key_was_shortcut = true;
    return used;
}

/* Ctrl with Alt may be AltGr, so it does not count. */
bool ui_ctrl_key(Ui *ui, KeySymbol letter) {
    return has_modifier(ui, MODIFIER_CTRL | MODIFIER_GUI) && !has_modifier(ui, MODIFIER_ALT) &&
           ui_key(ui, letter);
}

bool ui_event_is(const Ui *ui, Bind bind) {
    KeyCode code = ui->event.type == INPUT_KEY_DOWN ? ui->event.scancode : 0;
    return code && code == ui->bindings->keys[code >= PAD_A][bind];
}

bool ui_repeated_command(Ui *ui, Bind bind) {
    if (!ui_event_is(ui, bind) || !has_no_modifier(ui)) return false;
    KeyCode code = ui->event.scancode;
    bool types = (code < SCANCODE_F1 || code > SCANCODE_F12) && code < PAD_A;
    if (!use_key_if(ui, !(types && ui->is_typing))) return false;
    ui->key_was_shortcut |= types;
    ui->command = bind;
    return true;
}

bool ui_command(Ui *ui, Bind bind) {
    return !ui->key_repeats && ui_repeated_command(ui, bind);
}

/* This goes by position, because some layouts need Shift for digits. */
int ui_digit(Ui *ui, size_t count, int first_digit) {
    if (ui->event.type != INPUT_KEY_DOWN) return -1;
    Scancode code = ui->event.scancode;
    int from_one = code - (code >= SCANCODE_KP_1 ? SCANCODE_KP_1 : SCANCODE_1);
    if (from_one < 0 || from_one >= DIGITS) return -1;
    int index = (from_one + 1 - first_digit) % DIGITS;
    return (size_t)index < count && ui_shortcut(ui, ui->event.key) ? index : -1;
}

KeyName ui_bind_name(const Ui *ui, Bind bind) {
    return key_name(ui->bindings->keys[ui->device][bind]);
}

static void append_key_name(const Ui *ui, InputDevice device, Bytes name, Buffer *out) {
    const KeyCode *keys = ui->bindings->keys[DEVICE_KEYBOARD];
    if (bytes_equal(name, bytes_of_text("menu"))) {
        buffer_append_text(out, device == DEVICE_GAMEPAD ? "Start" : "Esc");
    } else if (!bytes_equal(name, bytes_of_text("steer"))) {
        Bind bind = BIND_COUNT - 1;
        while (bind && !bytes_equal(name, bytes_of_text(bind_name(bind)))) bind--;
        KeyCode code =
            ui->bindings->keys[device][bind] ? ui->bindings->keys[device][bind] : keys[bind];
        buffer_append_text(out, code ? key_name(code).text : _("(no key)"));
    } else if (device == DEVICE_GAMEPAD) {
        buffer_append_text(out, _("the left stick"));
    } else {
        for (Bind bind = BIND_FORWARD; bind <= BIND_RIGHT; bind++)
            buffer_append_text(out, key_name(keys[bind]).text);
    }
}

KeyText ui_expand_keys(const Ui *ui, InputDevice device, const char *text) {
    Buffer words = {0};
    for (const char *start, *end; (start = strchr(text, '{')) && (end = strchr(start, '}'));
         text = end + 1) {
        buffer_append(&words, (Bytes){(const uint8_t *)text, (size_t)(start - text)});
        append_key_name(ui, device, (Bytes){(const uint8_t *)start + 1, (size_t)(end - start - 1)},
                        &words);
    }
    buffer_append_text(&words, text);
    KeyText result;
    text_copy(result.text, sizeof result.text, buffer_text(&words));
    buffer_free(&words);
    return result;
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
    int x = either_held(ui, BIND_RIGHT, SCANCODE_RIGHT) - either_held(ui, BIND_LEFT, SCANCODE_LEFT),
        z = either_held(ui, BIND_FORWARD, SCANCODE_UP) - either_held(ui, BIND_BACK, SCANCODE_DOWN);
    return (HeldKeys){x ? x : ui_sticks(ui).x, z ? z : ui_sticks(ui).z, ui_held(ui, BIND_RUN),
                      ui_held(ui, BIND_ACT)};
}

/* The keyboard focus. */

/* How much more a sideways offset counts than distance in the arrow's direction. */
static const double SIDEWAYS_WEIGHT = 4;

uint64_t ui_id(const char *id) {
    return hash_bytes(bytes_of_text(id));
}

void ui_focus(Ui *ui, const char *id) {
    ui->focus = id ? ui_id(id) : 0;
}

bool ui_has_focus(const Ui *ui, const char *id) {
    return ui->focus == ui_id(id);
}

void ui_describe(Ui *ui, Widget widget) {
    if (!accessibility_is_available() || ui->is_disabled || ui->is_hidden) return;
    accessible_tree_add(&ui->tree, ui->section, widget, widget.id && ui_has_focus(ui, widget.id));
}

bool ui_control_event(Ui *ui, InputType type, const char *id) {
    return ui_use_event_if(ui, ui->event.type == type && strcmp(ui->event.control, id) == 0);
}

bool ui_focusable(Ui *ui, Widget control) {
    if (ui->is_disabled) return false;
    Rect area = control.area;
    TabStop stop = {ui_id(control.id), area};
    (void)LIST_PUSH(ui->tab_order, stop);
    ui_describe(ui, control);
    ui_report_target(ui, control.id, area.x + area.width / 2, area.y + area.height / 2);
    ui_report_area(ui, "controls", area);
    if (ui->focus == stop.id && ui->report)
        cJSON_AddStringToObject(ui->report, "focus", control.id);
    if (ui_is_hovered(ui, area)) ui->pointer_is_taken = true;
    return ui->focus == stop.id;
}

/* Returns infinity unless `to` is entirely to the right of `from`. */
static double distance_rightward(Rect from, Rect to) {
    double ahead = to.x - (from.x + from.width),
           aside = fmax(to.y - (from.y + from.height), from.y - (to.y + to.height));
    if (ahead < -1) return INFINITY;
    return ahead + SIDEWAYS_WEIGHT * fmax(aside + 1, 0) + fabs(to.y - from.y) / 100;
}

/* Transforms an area so that the arrow's direction becomes rightward. */
static Rect rotate_for_arrow(KeySymbol arrow, Rect area) {
    if (arrow == KEY_UP || arrow == KEY_DOWN)
        area = (Rect){area.y, area.x, area.height, area.width};
    if (arrow == KEY_UP || arrow == KEY_LEFT) area.x = -area.x - area.width;
    return area;
}

static size_t nearest_towards(const Ui *ui, size_t at, KeySymbol arrow) {
    const TabStop *stops = ui->tab_order.items;
    size_t best = at;
    double least = INFINITY;
    for (size_t i = 0; i < ui->tab_order.count; i++) {
        double distance = distance_rightward(rotate_for_arrow(arrow, stops[at].area),
                                             rotate_for_arrow(arrow, stops[i].area));
        if (distance < least) least = distance, best = i;
    }
    return best;
}

static void move_focus(Ui *ui) {
    static const KeySymbol arrows[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN};
    size_t count = ui->tab_order.count, at = 0;
    if (count == 0) return;
    while (at < count && ui->tab_order.items[at].id != ui->focus) at++;
    size_t next = ui_has_shift(ui) ? (at + count - 1) % count : at == count ? 0 : (at + 1) % count;
    if (ui_key(ui, KEY_TAB)) ui->focus = ui->tab_order.items[next].id;
    GamepadMode mode = ui_gamepad_mode(ui);
    if (mode == GAMEPAD_MODE_MOVE || (mode == GAMEPAD_MODE_SELECT && at == count)) return;
    for (size_t i = 0; i < COUNT_OF(arrows); i++)
        if (ui_key(ui, arrows[i]))
            ui->focus =
                ui->tab_order.items[at == count ? 0 : nearest_towards(ui, at, arrows[i])].id;
}

static void update_focus_ring(Ui *ui) {
    FocusRing *ring = &ui->focus_ring;
    ring->is_shown = ring->is_in_a_list = false;
    for (size_t i = 0; i < ui->tab_order.count; i++) {
        Rect area = ui->tab_order.items[i].area;
        if (ui->tab_order.items[i].id == ui->focus)
            *ring =
                (FocusRing){area.x + area.width / 2, area.y + area.height / 2, .is_shown = true};
    }
    for (size_t i = 0; ui->focus && i < ui->list_count; i++)
        ring->is_in_a_list |= rect_contains(ui->lists[i], ring->x, ring->y);
}

bool ui_list_takes_page_keys(Ui *ui, Rect list) {
    if (!ui->is_disabled && ui->list_count < MAX_LISTS) ui->lists[ui->list_count++] = list;
    return !ui->focus_ring.is_in_a_list || rect_contains(list, ui->focus_ring.x, ui->focus_ring.y);
}

/* Drawing, and the report for tests. */

void ui_report_target(Ui *ui, const char *id, double x, double y) {
    if (!ui->report || ui->is_disabled || ui->is_hidden) return;
    int point[] = {(int)(x * ui->points_per_unit), (int)(y * ui->points_per_unit)};
    cJSON_AddItemToObject(cJSON_GetObjectItemCaseSensitive(ui->report, "targets"), id,
                          cJSON_CreateIntArray(point, 2));
}

static void add_to_report(Ui *ui, const char *list, cJSON *item) {
    cJSON_AddItemToArray(cJSON_GetObjectItemCaseSensitive(ui->report, list), item);
}

void ui_report_area(Ui *ui, const char *list, Rect area) {
    if (!ui->report || ui->is_disabled || ui->is_hidden) return;
    int sides[] = {(int)lround(area.x * ui->points_per_unit),
                   (int)lround(area.y * ui->points_per_unit),
                   (int)lround((area.x + area.width) * ui->points_per_unit),
                   (int)lround((area.y + area.height) * ui->points_per_unit)};
    add_to_report(ui, list, cJSON_CreateIntArray(sides, COUNT_OF(sides)));
}

static Rect in_pixels(const Ui *ui, Rect rect) {
    return (Rect){rect.x * ui->scale, rect.y * ui->scale, rect.width * ui->scale,
                  rect.height * ui->scale};
}

void ui_shape(Ui *ui, Shape2d shape) {
    if (ui->is_hidden) return;
    shape.box = in_pixels(ui, shape.box);
    shape.clip = in_pixels(ui, ui->clip);
    shape.is_beneath = ui->draws_beneath;
    shape.radius *= ui->scale;
    shape.softness *= ui->scale;
    shape.outline *= ui->scale;
    (void)LIST_PUSH(ui->canvas.shapes, shape);
}

void ui_box(Ui *ui, Rect box, uint32_t colour, double radius) {
    ui_shape(ui, (Shape2d){box, colour, .radius = radius});
}

static TextImage image_of(Ui *ui, const char *text, size_t message_at, TextStyle style,
                          double width) {
    TextPen pen = {(int)lround(style.size * ui->scale), style.bold, .colour = style.colour >> 8};
    if (message_at < strlen(text)) {
        pen.direction = fonts_message_direction(bytes_of_text(text + message_at));
        pen.message_at = message_at;
    }
    return text_cache_get(&ui->text_cache, text,
                          (TextLayout){pen, (int)lround(width * ui->scale),
                                       style.lines ? style.lines : 1, style.centred});
}

Rect ui_measure_message(Ui *ui, const char *text, size_t message_at, TextStyle style,
                        double width) {
    TextImage image = image_of(ui, text, message_at, style, width);
    return (Rect){0, 0, image.width / ui->scale, image.height / ui->scale};
}

Rect ui_measure(Ui *ui, const char *text, TextStyle style, double width) {
    return ui_measure_message(ui, text, SIZE_MAX, style, width);
}

double ui_text_width(Ui *ui, Bytes text, TextStyle style) {
    TextPen pen = {(int)lround(style.size * ui->scale), .bold = style.bold};
    return fonts_line_width(ui->text_cache.fonts, pen, text) / ui->scale;
}

double ui_message(Ui *ui, Rect box, const char *text, size_t message_at, TextStyle style) {
    TextImage image = image_of(ui, text, message_at, style, box.width);
    Rect drawn = {box.x, box.y, image.width / ui->scale, image.height / ui->scale};
    if (style.centred) drawn.x += (box.width - drawn.width) / 2;
    if (!image.texture || ui->is_hidden) return drawn.height;
    ui_shape(ui, (Shape2d){drawn, style.colour | 0xFFFFFF00, .texture = image.texture});
    /* What is written in the scene only repeats what its controls and its description say. */
    if (ui->section != SECTION_SCENE)
        ui_describe(
            ui, (Widget){style.is_heading ? WIDGET_HEADING : WIDGET_TEXT, drawn, .label = text});
    if (ui->report) add_to_report(ui, "texts", cJSON_CreateString(text));
    if (ui->report && image.is_shortened) add_to_report(ui, "shortened", cJSON_CreateString(text));
    return drawn.height;
}

double ui_text(Ui *ui, Rect box, const char *text, TextStyle style) {
    return ui_message(ui, box, text, SIZE_MAX, style);
}

void ui_label(Ui *ui, Rect box, const char *text, TextStyle style) {
    box.y += (box.height - ui_measure(ui, text, style, box.width).height) / 2;
    ui_text(ui, box, text, style);
}

/* Passes. */

/* If the first click of a double click changed the page, the second must not hit the new page. */
static void drop_stray_click(Ui *ui, unsigned page) {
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

void ui_begin(Ui *ui, const Display *display, unsigned page, const InputEvent *event) {
    ui->scale = display->scale;
    ui->points_per_unit = ui->scale / display->pixels_per_point;
    ui->width = display->width / ui->scale;
    ui->height = display->height / ui->scale;
    ui->event = event ? *event : (InputEvent){0};
    ui->is_draw_only = !event;
    drop_stray_click(ui, page);
    if (ui->event.type == INPUT_TEXT && ui->key_was_shortcut) ui->event.type = 0;
    ui->keys_are_commands = ui->reads_move_keys = ui->has_dialog = false;
    ui->command = BIND_NONE;
    ui->changed_id = 0;
    ui->section = SECTION_OTHER;
    accessible_tree_clear(&ui->tree);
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
    move_focus(ui);
    /* A click that no widget consumed clears the focus. */
    if (is_left_press(&ui->event)) ui->focus = 0;
    update_focus_ring(ui);
    accessible_tree_finish(&ui->tree);
    if (ui->drag.is_released) ui->drag = (DragState){0};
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

/* The page queues each event as a JSON object, whose fields client/web/page/events.js declares. */
#include "client/window/platform/events.h"

#include "client/web/platform/keyboard.h"
#include "client/web/platform/linkage.h"

#include <cJSON.h>
#include <string.h>

WEB_IMPORT(events, next) bool page_next_event(Buffer *json);
WEB_IMPORT(events, copy) bool page_copy(const char *text);
WEB_IMPORT(events, prefers_touch) bool page_prefers_touch(void);
WEB_IMPORT(gamepads, count) size_t page_gamepad_count(void);
WEB_IMPORT(gamepads, axis) double page_gamepad_axis(size_t gamepad, int axis);

static const char *const type_names[] = {
    [INPUT_FOCUS_GAINED] = "focusGained",
    [INPUT_FOCUS_LOST] = "focusLost",
    [INPUT_KEY_DOWN] = "keyDown",
    [INPUT_KEY_UP] = "keyUp",
    [INPUT_POINTER_MOVED] = "pointerMoved",
    [INPUT_POINTER_LEFT] = "pointerLeft",
    [INPUT_POINTER_DOWN] = "pointerDown",
    [INPUT_POINTER_UP] = "pointerUp",
    [INPUT_WHEEL] = "wheel",
    [INPUT_FINGER_DOWN] = "fingerDown",
    [INPUT_FINGER_MOVED] = "fingerMoved",
    [INPUT_FINGER_UP] = "fingerUp",
    [INPUT_FINGER_CANCELLED] = "fingerCancelled",
    [INPUT_DROP] = "drop",
    [INPUT_GAMEPAD_DOWN] = "gamepadDown",
    [INPUT_GAMEPAD_UP] = "gamepadUp",
    [INPUT_GAMEPAD_AXIS] = "gamepadAxis",
    [INPUT_GAMEPAD_REMOVED] = "gamepadRemoved",
    [INPUT_POINTER_UNLOCKED] = "pointerUnlocked",
    [INPUT_FULL_SCREEN_ENDED] = "fullScreenEnded",
    [INPUT_CONTROL_FOCUSED] = "controlFocused",
    [INPUT_CONTROL_PRESSED] = "controlPressed",
    [INPUT_CONTROL_CHANGED] = "controlChanged",
};

static struct {
    cJSON *last; /* The last event's text points into it. */
    bool left_button_is_down, shift_is_down;
} events;

static const char *text_field(const char *name) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(events.last, name));
    return text ? text : "";
}

static double number_field(const char *name) {
    const cJSON *number = cJSON_GetObjectItemCaseSensitive(events.last, name);
    return cJSON_IsNumber(number) ? number->valuedouble : 0;
}

static bool flag_field(const char *name) {
    return cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(events.last, name));
}

static InputType type_named(const char *name) {
    for (InputType type = 0; type < COUNT_OF(type_names); type++)
        if (type_names[type] && strcmp(type_names[type], name) == 0) return type;
    return INPUT_NONE;
}

static void read_key(InputEvent *event) {
    event->scancode = keyboard_scancode_of(text_field("code"));
    event->key = keyboard_symbol_of(text_field("key"));
    event->is_repeat = flag_field("repeat");
    events.shift_is_down = flag_field("shift");
    event->modifiers =
        (events.shift_is_down ? MODIFIER_SHIFT : 0U) | (flag_field("ctrl") ? MODIFIER_CTRL : 0U) |
        (flag_field("alt") ? MODIFIER_ALT : 0U) | (flag_field("meta") ? MODIFIER_GUI : 0U);
    if (!(event->modifiers & (MODIFIER_SHIFT | MODIFIER_ALT)))
        keyboard_learn(event->scancode, event->key);
}

bool events_poll(InputEvent *event) {
    Buffer json = {0};
    if (!page_next_event(&json)) return false;
    cJSON_Delete(events.last);
    events.last = cJSON_Parse(buffer_text(&json));
    buffer_free(&json);
    InputType type = type_named(text_field("type"));
    *event = (InputEvent){type,
                          .button = (int)number_field("button"),
                          .clicks = (int)number_field("clicks"),
                          .x = number_field("x"),
                          .y = number_field("y"),
                          .dx = number_field("dx"),
                          .dy = number_field("dy"),
                          .finger = (int64_t)number_field("finger"),
                          .seconds = number_field("seconds"),
                          .axis = (GamepadAxis)number_field("axis"),
                          .value = number_field("value"),
                          .text = text_field("text"),
                          .control = type >= INPUT_CONTROL_FOCUSED ? text_field("control") : NULL};
    if (type == INPUT_KEY_DOWN || type == INPUT_KEY_UP) read_key(event);
    if (type == INPUT_FOCUS_LOST ||
        ((type == INPUT_POINTER_DOWN || type == INPUT_POINTER_UP) && event->button == POINTER_LEFT))
        events.left_button_is_down = type == INPUT_POINTER_DOWN;
    return true;
}

bool events_left_button_is_down(void) {
    return events.left_button_is_down;
}

bool events_shift_is_down(void) {
    return events.shift_is_down;
}

bool events_prefers_touch(void) {
    return page_prefers_touch();
}

double events_gamepad_axis(size_t gamepad, GamepadAxis axis) {
    return page_gamepad_axis(gamepad, (int)axis);
}

size_t events_gamepad_count(void) {
    return page_gamepad_count();
}

bool clipboard_set(const char *text) {
    return page_copy(text);
}

/* Typing, input methods and pasting belong to the page's own fields, so these have no work. */

void clipboard_get(Buffer *text) {
    (void)text;
}

void text_input_enable(bool is_enabled) {
    (void)is_enabled;
}

void text_input_set_caret(int x, int y, int height) {
    (void)x, (void)y, (void)height;
}

void text_input_watch(bool (*starts_text)(const void *context, const InputEvent *event),
                      const void *context) {
    (void)starts_text, (void)context;
}

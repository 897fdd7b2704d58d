#include "client/window/input/gamepads.h"

#include "client/window/platform/platform.h"

#include <math.h>

enum { FIRST_REPEAT_MS = 400, REPEAT_MS = 110 };

/* Fractions of an axis's range. The gap between the two thresholds filters out jitter. */
static const double DEAD_ZONE = 0.2, PRESS_THRESHOLD = 0.6, RELEASE_THRESHOLD = 0.4;

/* The key that a button stands for. `menu_key` replaces it in menus, if it is set. */
typedef struct {
    KeyCode code;
    KeySymbol key, menu_key;
    unsigned modifier;
} ButtonMapping;

static const ButtonMapping buttons[GAMEPAD_BUTTON_COUNT] = {
    [GAMEPAD_A] = {PAD_A, .menu_key = KEY_RETURN},
    [GAMEPAD_B] = {.key = KEY_ESCAPE},
    [GAMEPAD_X] = {.code = PAD_X},
    [GAMEPAD_Y] = {.code = PAD_Y},
    [GAMEPAD_BACK] = {.code = PAD_BACK},
    [GAMEPAD_START] = {PAD_START, .menu_key = KEY_ESCAPE},
    [GAMEPAD_LEFT_STICK] = {.code = PAD_L3},
    [GAMEPAD_RIGHT_STICK] = {.code = PAD_R3},
    [GAMEPAD_LEFT_SHOULDER] = {.key = KEY_TAB, .modifier = MODIFIER_SHIFT},
    [GAMEPAD_RIGHT_SHOULDER] = {.key = KEY_TAB},
    [GAMEPAD_UP] = {SCANCODE_UP, .key = KEY_UP},
    [GAMEPAD_DOWN] = {SCANCODE_DOWN, .key = KEY_DOWN},
    [GAMEPAD_LEFT] = {SCANCODE_LEFT, .key = KEY_LEFT},
    [GAMEPAD_RIGHT] = {SCANCODE_RIGHT, .key = KEY_RIGHT},
};

static const ButtonMapping triggers[] = {{PAD_LT, .menu_key = KEY_PAGEUP},
                                         {PAD_RT, .menu_key = KEY_PAGEDOWN}};

static InputEvent key_event(ButtonMapping mapping, GamepadMode mode, bool is_down) {
    bool is_other_key = mode == GAMEPAD_MODE_MENU && mapping.menu_key;
    /* A button that acts as a menu key must not trigger its bind too. Start has no bind. */
    bool hides_code = is_other_key && is_down && mapping.code != PAD_START;
    return (InputEvent){is_down ? INPUT_KEY_DOWN : INPUT_KEY_UP, hides_code ? 0 : mapping.code,
                        is_other_key ? mapping.menu_key : mapping.key, mapping.modifier,
                        .is_from_gamepad = true};
}

static void hold_arrow(Gamepads *pads, KeySymbol arrow, bool is_down) {
    if (is_down) pads->repeat_ms = platform_now_ms() + FIRST_REPEAT_MS;
    if (is_down || pads->repeating == arrow) pads->repeating = is_down ? arrow : 0;
}

static void on_left_stick(Gamepads *pads, GamepadMode mode, InputEvent *event) {
    static const KeySymbol arrows[2][2] = {{KEY_LEFT, KEY_RIGHT}, {KEY_UP, KEY_DOWN}};
    double value = event->value;
    size_t axis = event->axis == GAMEPAD_LEFT_Y;
    KeySymbol before = pads->stick_arrows[axis];
    KeySymbol arrow =
        fabs(value) > (before ? RELEASE_THRESHOLD : PRESS_THRESHOLD) ? arrows[axis][value > 0] : 0;
    if (arrow == before) return;
    pads->stick_arrows[axis] = arrow;
    hold_arrow(pads, before, false);
    if (!arrow || mode == GAMEPAD_MODE_MOVE) return;
    hold_arrow(pads, arrow, true);
    *event = key_event((ButtonMapping){.key = arrow}, mode, true);
}

static void on_trigger(Gamepads *pads, GamepadMode mode, InputEvent *event) {
    size_t side = event->axis == GAMEPAD_RIGHT_TRIGGER;
    bool was_down = pads->trigger_is_down[side];
    pads->trigger_is_down[side] = event->value > (was_down ? RELEASE_THRESHOLD : PRESS_THRESHOLD);
    if (pads->trigger_is_down[side] != was_down)
        *event = key_event(triggers[side], mode, !was_down);
}

void gamepads_translate(Gamepads *pads, GamepadMode mode, InputEvent *event) {
    bool is_down = event->type == INPUT_GAMEPAD_DOWN;
    if (event->type == INPUT_GAMEPAD_REMOVED) {
        pads->repeating = 0;
    } else if (event->type == INPUT_GAMEPAD_AXIS) {
        if (event->axis <= GAMEPAD_LEFT_Y)
            on_left_stick(pads, mode, event);
        else if (event->axis >= GAMEPAD_LEFT_TRIGGER)
            on_trigger(pads, mode, event);
    } else if ((is_down || event->type == INPUT_GAMEPAD_UP) &&
               event->button < GAMEPAD_BUTTON_COUNT) {
        ButtonMapping mapping = buttons[event->button];
        if (mapping.code && mapping.code < PAD_A) hold_arrow(pads, mapping.key, is_down);
        *event = key_event(mapping, mode, is_down);
    }
}

bool gamepads_repeat(Gamepads *pads, GamepadMode mode, InputEvent *event) {
    if (mode == GAMEPAD_MODE_MOVE) pads->repeating = 0;
    if (!pads->repeating || platform_now_ms() < pads->repeat_ms) return false;
    pads->repeat_ms = platform_now_ms() + REPEAT_MS;
    *event = key_event((ButtonMapping){.key = pads->repeating}, mode, true);
    return true;
}

/* The dead zone is a circle, so that it does not distort the direction. */
static void add_stick(size_t pad, GamepadAxis across, double *right, double *up) {
    double x = events_gamepad_axis(pad, across), y = events_gamepad_axis(pad, across + 1);
    double length = hypot(x, y);
    if (length <= DEAD_ZONE) return;
    double scale = fmin((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length;
    *right = x * scale;
    *up = -y * scale;
}

Sticks gamepads_read_sticks(void) {
    Sticks sticks = {0};
    for (size_t i = 0; i < events_gamepad_count(); i++) {
        add_stick(i, GAMEPAD_LEFT_X, &sticks.x, &sticks.z);
        add_stick(i, GAMEPAD_RIGHT_X, &sticks.look_right, &sticks.look_up);
    }
    return sticks;
}

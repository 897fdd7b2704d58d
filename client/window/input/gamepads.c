#include "client/window/input/gamepads.h"

#include "client/window/platform/platform.h"

#include <math.h>

enum { FIRST_REPEAT_MS = 400, REPEAT_MS = 110 };

/* Fractions of an axis's range. The gap between the two thresholds filters out jitter. */
static const double DEAD_ZONE = 0.2, PRESS_THRESHOLD = 0.6, RELEASE_THRESHOLD = 0.4;

static const Uint32 NO_WINDOW = UINT32_MAX;

/* The key that a button stands for. `menu_key` replaces it in menus, if it is set. */
typedef struct {
    KeyCode code;
    SDL_Keycode key, menu_key;
    Uint16 modifier;
} ButtonMapping;

static const ButtonMapping buttons[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = {PAD_A, .menu_key = SDLK_RETURN},
    [SDL_CONTROLLER_BUTTON_B] = {.key = SDLK_ESCAPE},
    [SDL_CONTROLLER_BUTTON_X] = {.code = PAD_X},
    [SDL_CONTROLLER_BUTTON_Y] = {.code = PAD_Y},
    [SDL_CONTROLLER_BUTTON_BACK] = {.code = PAD_BACK},
    [SDL_CONTROLLER_BUTTON_START] = {PAD_START, .menu_key = SDLK_ESCAPE},
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = {.code = PAD_L3},
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = {.code = PAD_R3},
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = {.key = SDLK_TAB, .modifier = KMOD_LSHIFT},
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = {.key = SDLK_TAB},
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = {SDL_SCANCODE_UP, .key = SDLK_UP},
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = {SDL_SCANCODE_DOWN, .key = SDLK_DOWN},
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = {SDL_SCANCODE_LEFT, .key = SDLK_LEFT},
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = {SDL_SCANCODE_RIGHT, .key = SDLK_RIGHT},
};

static const ButtonMapping triggers[] = {{PAD_LT, .menu_key = SDLK_PAGEUP},
                                         {PAD_RT, .menu_key = SDLK_PAGEDOWN}};

static SDL_Event key_event(ButtonMapping mapping, GamepadMode mode, bool is_down) {
    bool is_other_key = mode == GAMEPAD_MODE_MENU && mapping.menu_key;
    /* A button that acts as a menu key must not trigger its bind too. Start has no bind. */
    bool hides_code = is_other_key && is_down && mapping.code != PAD_START;
    SDL_Keysym keysym = {.scancode = hides_code ? 0 : (SDL_Scancode)mapping.code,
                         .sym = is_other_key ? mapping.menu_key : mapping.key,
                         .mod = mapping.modifier};
    return (SDL_Event){.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                               .windowID = NO_WINDOW,
                               .state = is_down ? SDL_PRESSED : SDL_RELEASED,
                               .keysym = keysym}};
}

static void hold_arrow(Gamepads *pads, SDL_Keycode arrow, bool is_down) {
    if (is_down) pads->repeat_ms = platform_now_ms() + FIRST_REPEAT_MS;
    if (is_down || pads->repeating == arrow) pads->repeating = is_down ? arrow : 0;
}

static void on_left_stick(Gamepads *pads, GamepadMode mode, SDL_Event *event) {
    static const SDL_Keycode arrows[2][2] = {{SDLK_LEFT, SDLK_RIGHT}, {SDLK_UP, SDLK_DOWN}};
    double value = event->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX;
    size_t axis = event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTY;
    SDL_Keycode before = pads->stick_arrows[axis];
    SDL_Keycode arrow =
        fabs(value) > (before ? RELEASE_THRESHOLD : PRESS_THRESHOLD) ? arrows[axis][value > 0] : 0;
    if (arrow == before) return;
    pads->stick_arrows[axis] = arrow;
    hold_arrow(pads, before, false);
    if (!arrow || mode == GAMEPAD_MODE_MOVE) return;
    hold_arrow(pads, arrow, true);
    *event = key_event((ButtonMapping){.key = arrow}, mode, true);
}

static void on_trigger(Gamepads *pads, GamepadMode mode, SDL_Event *event) {
    size_t side = event->caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
    bool was_down = pads->trigger_is_down[side];
    pads->trigger_is_down[side] =
        event->caxis.value >
        SDL_JOYSTICK_AXIS_MAX * (was_down ? RELEASE_THRESHOLD : PRESS_THRESHOLD);
    if (pads->trigger_is_down[side] != was_down)
        *event = key_event(triggers[side], mode, !was_down);
}

void gamepads_translate(Gamepads *pads, GamepadMode mode, SDL_Event *event) {
    bool is_down = event->type == SDL_CONTROLLERBUTTONDOWN;
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        pads->repeating = 0;
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        if (event->caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY)
            on_left_stick(pads, mode, event);
        else if (event->caxis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT)
            on_trigger(pads, mode, event);
    } else if ((is_down || event->type == SDL_CONTROLLERBUTTONUP) &&
               event->cbutton.button < COUNT_OF(buttons)) {
        ButtonMapping mapping = buttons[event->cbutton.button];
        if (mapping.code && mapping.code < PAD_A) hold_arrow(pads, mapping.key, is_down);
        *event = key_event(mapping, mode, is_down);
    }
}

bool gamepads_repeat(Gamepads *pads, GamepadMode mode, SDL_Event *event) {
    if (mode == GAMEPAD_MODE_MOVE) pads->repeating = 0;
    if (!pads->repeating || platform_now_ms() < pads->repeat_ms) return false;
    pads->repeat_ms = platform_now_ms() + REPEAT_MS;
    *event = key_event((ButtonMapping){.key = pads->repeating}, mode, true);
    return true;
}

/* The dead zone is a circle, so that it does not distort the direction. */
static void add_stick(size_t pad, SDL_GameControllerAxis across, double *right, double *up) {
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
        add_stick(i, SDL_CONTROLLER_AXIS_LEFTX, &sticks.x, &sticks.z);
        add_stick(i, SDL_CONTROLLER_AXIS_RIGHTX, &sticks.look_right, &sticks.look_up);
    }
    return sticks;
}

bool event_is_from_gamepad(const SDL_Event *event) {
    return (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) &&
           event->key.windowID == NO_WINDOW;
}

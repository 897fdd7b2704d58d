#include "client/window/platform/events.h"

#include <SDL.h>
#include <stdlib.h>

static struct {
    LIST_OF(SDL_GameController *) gamepads;
    SDL_Event last;
    char *text; /* of the last event, if SDL allocated it */
    bool (*starts_text)(const void *context, const InputEvent *event);
    const void *context;
} events;

/* Keys, buttons and axes have the same numbers as SDL's. */
_Static_assert(SCANCODE_UP == (int)SDL_SCANCODE_UP && KEY_UP == (int)SDLK_UP &&
                   POINTER_RIGHT == SDL_BUTTON_RIGHT &&
                   GAMEPAD_RIGHT == (int)SDL_CONTROLLER_BUTTON_DPAD_RIGHT &&
                   GAMEPAD_RIGHT_TRIGGER == (int)SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
               "The numbers differ from SDL's.");

static InputEvent from_key(const SDL_KeyboardEvent *key) {
    Uint16 held = key->keysym.mod;
    return (InputEvent){
        key->state == SDL_PRESSED ? INPUT_KEY_DOWN : INPUT_KEY_UP, (Scancode)key->keysym.scancode,
        key->keysym.sym,
        (held & KMOD_SHIFT ? MODIFIER_SHIFT : 0U) | (held & KMOD_CTRL ? MODIFIER_CTRL : 0U) |
            (held & KMOD_ALT ? MODIFIER_ALT : 0U) | (held & KMOD_GUI ? MODIFIER_GUI : 0U),
        .is_repeat = key->repeat};
}

static InputEvent from_window(const SDL_WindowEvent *window) {
    return (InputEvent){.type = window->event == SDL_WINDOWEVENT_FOCUS_GAINED ? INPUT_FOCUS_GAINED
                                : window->event == SDL_WINDOWEVENT_FOCUS_LOST ? INPUT_FOCUS_LOST
                                : window->event == SDL_WINDOWEVENT_LEAVE      ? INPUT_POINTER_LEFT
                                                                              : INPUT_NONE};
}

/* A touchpad has fingers too, but they have no place in the window. */
static InputEvent from_finger(const SDL_TouchFingerEvent *finger, InputType type) {
    SDL_Window *window = SDL_GetWindowFromID(finger->windowID);
    if (!window || SDL_GetTouchDeviceType(finger->touchId) > SDL_TOUCH_DEVICE_DIRECT)
        return (InputEvent){0};
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    return (InputEvent){type, .x = (double)finger->x * width, .y = (double)finger->y * height,
                        .finger = finger->fingerId, .seconds = finger->timestamp / 1000.0};
}

static InputEvent from_composition(const char *text, int caret) {
    return (InputEvent){INPUT_COMPOSITION, .text = text, .caret = (size_t)SDL_max(caret, 0)};
}

/* The result's text points into `event`, or into what that owns. */
static InputEvent from_sdl(const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        return (InputEvent){.type = INPUT_QUIT};
    case SDL_WINDOWEVENT:
        return from_window(&event->window);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return from_key(&event->key);
    case SDL_TEXTINPUT:
        return (InputEvent){INPUT_TEXT, .text = event->text.text};
    case SDL_TEXTEDITING:
        return from_composition(event->edit.text, event->edit.start);
    case SDL_TEXTEDITING_EXT:
        return from_composition(event->editExt.text, event->editExt.start);
    case SDL_MOUSEMOTION:
        return (InputEvent){INPUT_POINTER_MOVED, .x = event->motion.x, .y = event->motion.y,
                            .dx = event->motion.xrel, .dy = event->motion.yrel};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return (InputEvent){event->button.state ? INPUT_POINTER_DOWN : INPUT_POINTER_UP,
                            .button = event->button.button, .clicks = event->button.clicks,
                            .x = event->button.x, .y = event->button.y};
    case SDL_MOUSEWHEEL:
        return (InputEvent){INPUT_WHEEL, .dy = -event->wheel.y};
    case SDL_FINGERDOWN:
        return from_finger(&event->tfinger, INPUT_FINGER_DOWN);
    case SDL_FINGERMOTION:
        return from_finger(&event->tfinger, INPUT_FINGER_MOVED);
    case SDL_FINGERUP:
        return from_finger(&event->tfinger, INPUT_FINGER_UP);
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        return (InputEvent){INPUT_DROP, .text = event->drop.file};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return (InputEvent){event->type == SDL_CONTROLLERBUTTONUP ? INPUT_GAMEPAD_UP
                                                                  : INPUT_GAMEPAD_DOWN,
                            .button = event->cbutton.button};
    case SDL_CONTROLLERAXISMOTION:
        return (InputEvent){INPUT_GAMEPAD_AXIS, .axis = event->caxis.axis,
                            .value = event->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX};
    case SDL_CONTROLLERDEVICEREMOVED:
        return (InputEvent){.type = INPUT_GAMEPAD_REMOVED};
    default:
        return (InputEvent){0};
    }
}

static int on_event_queued(void *unused, SDL_Event *queued) {
    (void)unused;
    InputEvent event = from_sdl(queued);
    if (events.starts_text(events.context, &event)) text_input_enable(true);
    return 0;
}

void events_free(void) {
    for (size_t i = 0; i < events.gamepads.count; i++)
        SDL_GameControllerClose(events.gamepads.items[i]);
    free(events.gamepads.items);
    SDL_free(events.text);
    SDL_zero(events);
}

static void open_gamepad(int index) {
    if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index))) return;
    SDL_GameController *gamepad = SDL_GameControllerOpen(index);
    if (gamepad && !LIST_PUSH(events.gamepads, gamepad)) SDL_GameControllerClose(gamepad);
}

static void close_detached_gamepads(void) {
    for (size_t i = events.gamepads.count; i-- > 0;) {
        if (SDL_GameControllerGetAttached(events.gamepads.items[i])) continue;
        SDL_GameControllerClose(events.gamepads.items[i]);
        LIST_REMOVE(events.gamepads, i);
    }
}

bool events_poll(InputEvent *polled) {
    SDL_Event *event = &events.last;
    SDL_free(events.text);
    events.text = NULL;
    if (!SDL_PollEvent(event)) return false;
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) events.text = event->drop.file;
    if (event->type == SDL_TEXTEDITING_EXT) events.text = event->editExt.text;
    if (event->type == SDL_CONTROLLERDEVICEADDED) open_gamepad(event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) close_detached_gamepads();
    *polled = from_sdl(event);
    return true;
}

bool events_left_button_is_down(void) {
    return SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK;
}

bool events_shift_is_down(void) {
    return SDL_GetModState() & KMOD_SHIFT;
}

bool events_prefers_touch(void) {
    return false;
}

double events_gamepad_axis(size_t gamepad, GamepadAxis axis) {
    return SDL_GameControllerGetAxis(events.gamepads.items[gamepad], (SDL_GameControllerAxis)axis) /
           (double)SDL_JOYSTICK_AXIS_MAX;
}

size_t events_gamepad_count(void) {
    return events.gamepads.count;
}

const char *keyboard_us_name(Scancode scancode) {
    return SDL_GetScancodeName((SDL_Scancode)scancode);
}

KeySymbol keyboard_key_at(Scancode scancode) {
    return SDL_GetKeyFromScancode((SDL_Scancode)scancode);
}

bool keyboard_has_key(KeySymbol key) {
    return SDL_GetScancodeFromKey(key) != SDL_SCANCODE_UNKNOWN;
}

Scancode keyboard_usable_key(Scancode wanted) {
    return wanted;
}

void text_input_enable(bool is_enabled) {
    if (is_enabled && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!is_enabled && SDL_IsTextInputActive()) SDL_StopTextInput();
}

void text_input_set_caret(int x, int y, int height) {
    SDL_SetTextInputRect(&(SDL_Rect){x, y, 1, height});
}

void text_input_watch(bool (*starts_text)(const void *context, const InputEvent *event),
                      const void *context) {
    /* The sound thread queues events too, so the watch must be off while it is changed. */
    SDL_DelEventWatch(on_event_queued, NULL);
    events.starts_text = starts_text;
    events.context = context;
    if (starts_text) SDL_AddEventWatch(on_event_queued, NULL);
}

bool clipboard_set(const char *text) {
    return SDL_SetClipboardText(text) == 0;
}

void clipboard_get(Buffer *text) {
    char *content = SDL_GetClipboardText();
    if (content) buffer_append_text(text, content);
    SDL_free(content);
}

#include "client/window/platform/events.h"

#include <SDL.h>
#include <stdlib.h>

static struct {
    LIST_OF(SDL_GameController *) gamepads;
    char *text; /* of the last event */
    bool (*starts_text)(const void *context, const SDL_Event *event);
    const void *context;
} events;

static int on_event_queued(void *unused, SDL_Event *event) {
    (void)unused;
    if (events.starts_text(events.context, event)) text_input_enable(true);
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

bool events_poll(SDL_Event *event) {
    SDL_free(events.text);
    events.text = NULL;
    if (!SDL_PollEvent(event)) return false;
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) events.text = event->drop.file;
    if (event->type == SDL_TEXTEDITING_EXT) events.text = event->editExt.text;
    if (event->type == SDL_CONTROLLERDEVICEADDED) open_gamepad(event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) close_detached_gamepads();
    return true;
}

bool events_left_button_is_down(void) {
    return SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK;
}

bool events_shift_is_down(void) {
    return SDL_GetModState() & KMOD_SHIFT;
}

double events_gamepad_axis(size_t gamepad, SDL_GameControllerAxis axis) {
    return SDL_GameControllerGetAxis(events.gamepads.items[gamepad], axis) /
           (double)SDL_JOYSTICK_AXIS_MAX;
}

size_t events_gamepad_count(void) {
    return events.gamepads.count;
}

const char *keyboard_us_name(SDL_Scancode scancode) {
    return SDL_GetScancodeName(scancode);
}

SDL_Keycode keyboard_key_at(SDL_Scancode scancode) {
    return SDL_GetKeyFromScancode(scancode);
}

bool keyboard_has_key(SDL_Keycode key) {
    return SDL_GetScancodeFromKey(key) != SDL_SCANCODE_UNKNOWN;
}

void text_input_enable(bool is_enabled) {
    if (is_enabled && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!is_enabled && SDL_IsTextInputActive()) SDL_StopTextInput();
}

void text_input_set_caret(int x, int y, int height) {
    SDL_SetTextInputRect(&(SDL_Rect){x, y, 1, height});
}

void text_input_watch(bool (*starts_text)(const void *context, const SDL_Event *event),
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

/* The event source, and the state of the devices behind it: the keyboard, the mouse, the input
 * method, the clipboard and gamepads. */
#pragma once

#include "common/base/buffer.h"

#include <SDL_events.h>

/* Closes the gamepads, and frees the last event's text. window_close calls this. */
void events_free(void);

/* Returns false when no event is waiting. The text of a drop or of an input method's composition
 * belongs to the platform, and is valid until the next call. */
bool events_poll(SDL_Event *event);

/* These give the state after all the events that the system has sent, polled or not. */
bool events_left_button_is_down(void);
bool events_shift_is_down(void);

/* Reads an axis of one of the connected gamepads, from -1 to 1. */
double events_gamepad_axis(size_t gamepad, SDL_GameControllerAxis axis);
size_t events_gamepad_count(void);

/* The name of a key on a US keyboard. It is empty for a key that has none. */
const char *keyboard_us_name(SDL_Scancode scancode);
/* What a key means in the current layout, and whether any key there has a given meaning. */
SDL_Keycode keyboard_key_at(SDL_Scancode scancode);
bool keyboard_has_key(SDL_Keycode key);

/* Text events arrive only while text input is on. Turning it off drops those that are queued. */
void text_input_enable(bool is_enabled);
/* Tells an input method where the caret is, in points, so that it shows its candidates there. */
void text_input_set_caret(int x, int y, int height);
/* The system queues a whole frame's input at once, and drops what is typed while text input is off.
 * `starts_text` sees each event as it is queued, and can turn text input on in time for the letters
 * that follow it. Pass NULL to remove it. */
void text_input_watch(bool (*starts_text)(const void *context, const SDL_Event *event),
                      const void *context);

bool clipboard_set(const char *text);
/* Appends the clipboard's text, which may be invalid UTF-8. */
void clipboard_get(Buffer *text);

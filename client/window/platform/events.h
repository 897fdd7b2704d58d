/* The event source, and the state of the devices behind it: the keyboard, the mouse, the touch
 * screen, the input method, the clipboard and gamepads. */
#pragma once

#include "client/window/platform/keys.h"
#include "common/base/buffer.h"

typedef enum {
    INPUT_NONE,
    INPUT_QUIT,
    INPUT_FOCUS_GAINED,
    INPUT_FOCUS_LOST,
    INPUT_KEY_DOWN,
    INPUT_KEY_UP,
    INPUT_TEXT,
    INPUT_COMPOSITION, /* an input method's text, which is not yet part of any field */
    INPUT_POINTER_MOVED,
    INPUT_POINTER_LEFT,
    INPUT_POINTER_DOWN,
    INPUT_POINTER_UP,
    INPUT_WHEEL,
    /* A finger causes none of the pointer's events. */
    INPUT_FINGER_DOWN,
    INPUT_FINGER_MOVED,
    INPUT_FINGER_UP,
    INPUT_FINGER_CANCELLED, /* The system has taken it for a gesture of its own. */
    INPUT_DROP,             /* `text` is the path of a file, or text that may be one */
    INPUT_GAMEPAD_DOWN,
    INPUT_GAMEPAD_UP,
    INPUT_GAMEPAD_AXIS,
    INPUT_GAMEPAD_REMOVED,
    /* A browser may refuse these two modes, or end them by itself. */
    INPUT_POINTER_UNLOCKED,
    INPUT_FULL_SCREEN_ENDED,
    /* These come from the elements of accessibility.h. */
    INPUT_CONTROL_FOCUSED, /* `control` is empty if none has the focus */
    INPUT_CONTROL_PRESSED,
    INPUT_CONTROL_CHANGED, /* to `text` or `value` */
} InputType;

enum { POINTER_LEFT = 1, POINTER_MIDDLE, POINTER_RIGHT };

/* The fields that do not belong to an event's type are zero. */
typedef struct {
    InputType type;
    Scancode scancode;
    KeySymbol key;
    unsigned modifiers;
    bool is_repeat, is_from_gamepad;
    int button; /* of the pointer, or a GamepadButton */
    int clicks; /* 2 for the second press of a double click */
    double x, y;
    double dx, dy;  /* the pointer's motion, or the wheel's steps towards the user */
    int64_t finger; /* differs between the fingers that are down */
    double seconds; /* when a finger's event happened, on a clock of the platform's own */
    GamepadAxis axis;
    double value;
    /* These two belong to the platform, and are valid until the next poll. */
    const char *text, *control;
    size_t caret; /* in characters */
} InputEvent;

/* Closes the gamepads, and frees the last event's text. window_close calls this. */
void events_free(void);

/* Returns false when no event is waiting. */
bool events_poll(InputEvent *event);

/* These give the state after all the events that the system has sent, polled or not. */
bool events_left_button_is_down(void);
bool events_shift_is_down(void);

/* Whether the main way of pointing is a finger, as it is on a phone. */
bool events_prefers_touch(void);

/* Reads an axis of one of the connected gamepads. */
double events_gamepad_axis(size_t gamepad, GamepadAxis axis);
size_t events_gamepad_count(void);

/* The name of a key on a US keyboard. It is empty for a key that has none. */
const char *keyboard_us_name(Scancode scancode);
/* What a key means in the current layout, and whether any key there has a given meaning. */
KeySymbol keyboard_key_at(Scancode scancode);
bool keyboard_has_key(KeySymbol key);

/* Returns the key itself, or another if the system keeps that one for its own use. */
Scancode keyboard_usable_key(Scancode wanted);

/* Text events arrive only while text input is on. Turning it off drops those that are queued. */
void text_input_enable(bool is_enabled);
/* Tells an input method where the caret is, in points, so that it shows its candidates there. */
void text_input_set_caret(int x, int y, int height);
/* The system queues a whole frame's input at once, and drops what is typed while text input is off.
 * `starts_text` sees each event as it is queued, and can turn text input on in time for the letters
 * that follow it. Pass NULL to remove it. */
void text_input_watch(bool (*starts_text)(const void *context, const InputEvent *event),
                      const void *context);

bool clipboard_set(const char *text);
/* Appends the clipboard's text, which may be invalid UTF-8. */
void clipboard_get(Buffer *text);

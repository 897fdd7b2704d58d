/* The keyboard and the gamepad, as the widgets and the views see them: shortcuts, commands, held
 * keys and the names of keys. The state is the Ui's. */
#pragma once

#include "client/window/ui/state.h"

/* For ui.c. Tracks the keys, and returns true if the event needs a pass of its own. */
bool keyboard_on_event(Ui *ui, const InputEvent *event);

/* Returns the mode that suits the last pass. */
GamepadMode ui_gamepad_mode(const Ui *ui);

/* The next six consume the event if it matches.
 * ui_key is for keys that cannot be rebound, such as arrows. Enter and Escape do not repeat. */
bool ui_key(Ui *ui, KeySymbol key);
/* Like ui_key, but not while text is being typed, with Ctrl or Alt, or by auto-repeat. */
bool ui_shortcut(Ui *ui, KeySymbol key);
bool ui_ctrl_key(Ui *ui, KeySymbol letter);
/* A shortcut that can be rebound. A function key works even while text is being typed. */
bool ui_command(Ui *ui, Bind bind);
bool ui_repeated_command(Ui *ui, Bind bind);
/* Returns which of `count` items a digit key chooses, or -1. Item 0 is on `first_digit`. */
int ui_digit(Ui *ui, size_t count, int first_digit);

/* These do not consume the event. */
bool ui_event_is(const Ui *ui, Bind bind);
bool ui_has_shift(const Ui *ui);
bool ui_is_alt_held(const Ui *ui);

/* No key counts as held while text is being typed or a dialog is open, or if its press was consumed
 * as a command. Even the briefest press is held for one pass. */
bool ui_held(const Ui *ui, Bind bind);
/* Like ui_held, but only in the pass in which the key goes down. */
bool ui_pressed(const Ui *ui, Bind bind);
/* Returns -1, 0 or 1. */
int ui_held_axis(const Ui *ui, Bind less, Bind more);
/* The sticks read as centred whenever held keys do not count. */
Sticks ui_sticks(const Ui *ui);

typedef struct {
    double x, z; /* Right and forward, from -1 to 1: the bound keys, arrows or left stick. */
    bool run, jump;
} HeldKeys;

/* While every pass calls this, the arrows and the left stick do not move the focus. */
HeldKeys ui_held_keys(Ui *ui);

typedef struct {
    char text[1024];
} KeyText;

/* Names the bind's key on the device that was used last. The name is empty if it has none. */
KeyName ui_bind_name(const Ui *ui, Bind bind);
/* Replaces each {bind} with its key's name, {steer} with the four movement keys, and {menu} with
 * the key that opens the menu. On a touch screen these are the bind's label, the stick and Menu. */
KeyText ui_expand_keys(const Ui *ui, InputDevice device, const char *text);

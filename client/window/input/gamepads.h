/* Turns gamepad events into key events, so that a gamepad can do whatever a keyboard can. Gamepads
 * is a plain value that starts zeroed. */
#pragma once

#include "client/window/input/bindings.h"

typedef enum {
    GAMEPAD_MODE_MENU,   /* A is Enter, the triggers page, and the left stick is the arrows. */
    GAMEPAD_MODE_SELECT, /* The buttons act as bound, and the left stick is the arrows. */
    GAMEPAD_MODE_MOVE,   /* The buttons act as bound, and the left stick moves the player. */
} GamepadMode;

/* Each axis runs from -1 to 1. Right, forward and up are positive. */
typedef struct {
    double x, z, look_right, look_up;
} Sticks;

typedef struct {
    bool trigger_is_down[2];
    KeySymbol stick_arrows[2]; /* the arrow key held by each axis of the left stick, or 0 */
    KeySymbol repeating;
    uint64_t repeat_ms;
} Gamepads;

/* Call this for every event. It replaces a gamepad event with the key event that it stands for. */
void gamepads_translate(Gamepads *pads, GamepadMode mode, InputEvent *event);

/* Call this once a frame. Returns true, and an event, when a held arrow is due to repeat. */
bool gamepads_repeat(Gamepads *pads, GamepadMode mode, InputEvent *event);

Sticks gamepads_read_sticks(void);

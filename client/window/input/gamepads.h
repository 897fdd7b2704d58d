/* Gamepads, as they come and go. Their buttons are turned into the events of keys, so that whatever
 * a keyboard can do, they can. Gamepads starts as all zeroes, and owns those that it has opened. */
#pragma once

#include "client/window/input/bindings.h"

typedef enum {
    GAMEPAD_MODE_MENU,   /* A is Enter, the triggers turn pages, and the left stick is the arrows */
    GAMEPAD_MODE_SELECT, /* the buttons are as bound, and the left stick is the arrows */
    GAMEPAD_MODE_MOVE,   /* the buttons are as bound */
} GamepadMode;

/* From -1 to 1, with right, forward and up as positive. */
typedef struct {
    double x, z, look_right, look_up;
} Sticks;

typedef struct {
    bool trigger_is_down[2];     /* the triggers */
    SDL_Keycode stick_arrows[2]; /* the arrow that each axis of the left stick stands for, or 0 */
    SDL_Keycode repeating;
    uint64_t repeat_ms;
    struct {
        size_t count;
    } open;
} Gamepads;

/* Call for every event. A gamepad's becomes that of a key, if it stands for one. */
void gamepads_translate(Gamepads *pads, GamepadMode mode, SDL_Event *event);

/* Call once a frame. Gives true, and an event, when an arrow that is held is due to repeat. */
bool gamepads_repeat(Gamepads *pads, GamepadMode mode, SDL_Event *event);

Sticks gamepads_read_sticks(void);
bool event_is_from_gamepad(const SDL_Event *event);

#include <SDL.h>
#define gamepads_open(pads) (void)(pads)
#define gamepads_close(pads) (void)(pads)
#define gamepads_sticks(pads) gamepads_read_sticks()

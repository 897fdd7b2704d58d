/* Gamepads, as they come and go. Their buttons are turned into the events of keys, so that whatever
 * a keyboard can do, they can. Gamepads starts as all zeroes, and owns those that it has opened. */
#pragma once

#include "client/window/input/bindings.h"

typedef enum {
    PAD_IN_MENUS, /* A is Enter, the triggers turn pages, and the left stick is the arrows */
    PAD_CHOOSING, /* the buttons are as bound, and the left stick is the arrows */
    PAD_STEERING, /* the buttons are as bound */
} PadRole;

/* From -1 to 1, with right, forward and up as positive. */
typedef struct {
    double x, z, look_right, look_up;
} Sticks;

typedef struct {
    LIST_OF(SDL_GameController *) open;
    bool are_pulled[2];   /* the triggers */
    SDL_Keycode leans[2]; /* the arrow that each axis of the left stick stands for, or 0 */
    SDL_Keycode repeating;
    uint64_t repeat_ms;
} Gamepads;

/* If that fails, there are simply none. */
void gamepads_open(Gamepads *pads);
void gamepads_close(Gamepads *pads);

/* Call for every event. A gamepad's becomes that of a key, if it stands for one. */
void gamepads_translate(Gamepads *pads, PadRole role, SDL_Event *event);

/* Call once a frame. Gives true, and an event, when an arrow that is held is due to repeat. */
bool gamepads_repeat(Gamepads *pads, PadRole role, SDL_Event *event);

Sticks gamepads_sticks(const Gamepads *pads);
bool event_is_from_a_gamepad(const SDL_Event *event);

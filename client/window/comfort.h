/* What the user has chosen to see, hear and feel of a game. A Comfort is a plain value. */
#pragma once

#include <stdbool.h>

typedef enum {
    EFFECT_HEAD_BOB,
    EFFECT_LANDING_DIP,
    EFFECT_FOV_KICK,
    EFFECT_FOOTSTEPS,
    EFFECT_JUMP_SOUNDS,
    EFFECT_OTHER_SOUNDS,
    EFFECT_COUNT,
} Effect;

#define SLOWEST_MOUSE 0.1
#define FASTEST_MOUSE 5.0

typedef struct {
    bool has[EFFECT_COUNT];
    double mouse_speed; /* times the scene's own */
    bool inverts_mouse;
} Comfort;

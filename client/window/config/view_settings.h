/* What the user has chosen to see, hear and feel of a game. A Comfort is a plain value. */
#pragma once

#include "client/window/audio/sound.h"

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
enum { NARROWEST_VIEW = 40, USUAL_VIEW = 60, WIDEST_VIEW = 100 };

typedef struct {
    bool has[EFFECT_COUNT];
    bool inverts_mouse, reduces_motion;
    double mouse_speed;   /* times the scene's own */
    double field_of_view; /* in degrees, for a scene that has the usual one */
    double volume;        /* in percent */
} Comfort;

/* Reduced motion overrules the switches of the view. */
bool comfort_allows(const Comfort *comfort, Effect effect);

void comfort_play(const Comfort *comfort, Sound *sound, SoundCue cue);

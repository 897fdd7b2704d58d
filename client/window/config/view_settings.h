/* The settings that the views obey: effects, sound, mouse and field of view. A plain value. */
#pragma once

#include "client/window/audio/sound.h"

typedef enum {
    EFFECT_HEAD_BOB,
    EFFECT_LANDING_DIP,
    EFFECT_FOV_KICK,
    EFFECT_FOOTSTEPS,
    EFFECT_JUMP_SOUNDS,
    EFFECT_OTHER_SOUNDS,
    EFFECT_COUNT,
} Effect;

#define MIN_MOUSE_SPEED 0.1
#define MAX_MOUSE_SPEED 5.0
enum { MIN_FOV = 40, DEFAULT_FOV = 60, MAX_FOV = 100 };

typedef struct {
    bool effects[EFFECT_COUNT];
    bool inverts_mouse, reduces_motion;
    double mouse_speed;   /* a factor on the scene's own speed */
    double field_of_view; /* in degrees, for a scene that has the default one */
    double volume;        /* in percent */
} ViewSettings;

/* Whether an effect is on. Reduced motion turns off those that move the camera. */
bool view_settings_allows(const ViewSettings *settings, Effect effect);

/* Plays a cue at the user's volume, unless its kind of sound is turned off. */
void view_settings_play(const ViewSettings *settings, Sound *sound, SoundCue cue);

/* The list of the game's sounds, and SoundCue, which is a request to play one. */
#pragma once

typedef enum {
    SOUND_FOOTSTEP,
    SOUND_JUMP,
    SOUND_LANDING,
    SOUND_GEM,
    SOUND_PLATE,
    SOUND_DOOR,
    SOUND_WIN,
    SOUND_LOSS,
    SOUND_BOARDING,
    SOUND_ROWING,
    SOUND_BOUNCE,
    SOUND_CLIP_COUNT
} SoundClip;

enum { FOOTSTEP_VARIANTS = 8 };

typedef struct {
    SoundClip clip;
    int variant; /* wraps around; only footsteps have more than one */
    double gain; /* from 0, which is silent, to 1 */
    double pan;  /* from -1 on the left to 1 on the right */
} SoundCue;

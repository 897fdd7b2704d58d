/* The game's sounds, which are synthesised deterministically. Clips owns its samples. */
#pragma once

#include "client/window/platform/audio_device.h"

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

/* A request to play a sound. */
typedef struct {
    SoundClip clip;
    int variant; /* wraps around; only footsteps have more than one */
    double gain; /* from 0, which is silent, to 1 */
    double pan;  /* from -1 on the left to 1 on the right */
} SoundCue;

/* Mono samples, where 1 is full scale. */
typedef struct {
    float *samples;
    size_t length;
} Wave;

typedef struct {
    Wave waves[SOUND_CLIP_COUNT][FOOTSTEP_VARIANTS];
} Clips;

/* Returns false, with nothing left to free, if memory runs out. */
bool clips_init(Clips *clips);
void clips_free(Clips *clips);

/* Makes one wave, whose samples the caller frees. Returns false if memory runs out. */
bool clip_synthesise(Wave *wave, SoundClip clip, int variant);

const char *clip_name(SoundClip clip);
int clip_variants(SoundClip clip);

/* The variant wraps around. The wave is empty if there is no such clip. */
Wave clip_wave(const Clips *clips, SoundClip clip, int variant);

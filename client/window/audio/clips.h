/* Synthesises every sound of the game. The result is deterministic. Clips owns its samples. */
#pragma once

#include "client/window/audio/cue.h"
#include "client/window/audio/synth.h"

typedef struct {
    Wave waves[SOUND_CLIP_COUNT][FOOTSTEP_VARIANTS];
} Clips;

/* Returns false, with nothing left to free, if memory runs out. */
bool clips_init(Clips *clips);
void clips_free(Clips *clips);

const char *clip_name(SoundClip clip);
int clip_variants(SoundClip clip);

/* The variant wraps around. The wave is empty if there is no such clip. */
Wave clip_wave(const Clips *clips, SoundClip clip, int variant);

/* Mixes waves into stereo. It never allocates, and knows nothing of devices or threads. A zeroed
 * Mixer is silent. It borrows each wave until the wave has been played. */
#pragma once

#include "client/window/audio/clips.h"

enum { MIXER_VOICES = 16 };

typedef struct {
    Wave remaining; /* the samples that are still to be played */
    float left, right;
} MixerVoice;

typedef struct {
    MixerVoice voices[MIXER_VOICES];
    MixerVoice fading[MIXER_VOICES]; /* replaced voices, while they fade out */
    bool is_playing[MIXER_VOICES];   /* it has started, so it must fade if it is replaced */
} Mixer;

/* Gain and pan are as in a SoundCue, and are clamped. If every voice is busy, the one with the
 * least energy remaining is replaced. */
void mixer_play(Mixer *mixer, Wave wave, double gain, double pan);

void mixer_render(Mixer *mixer, StereoFrame *frames, size_t count);

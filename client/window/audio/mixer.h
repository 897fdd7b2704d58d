/* Mixes waves into stereo. It never allocates, and knows nothing of devices or threads. A Mixer of
 * all zeroes is silent. It borrows each wave until that has been played. */
#pragma once

#include "client/window/audio/synth.h"

enum { MIXER_VOICES = 16 };

typedef struct {
    Wave remaining; /* what is still to be played */
    float left, right;
} MixerVoice;

typedef struct {
    MixerVoice voices[MIXER_VOICES];
    MixerVoice fading[MIXER_VOICES]; /* the last moments of stolen voices */
    bool is_playing[MIXER_VOICES];   /* whether the voice has begun, and so would need to fade */
} Mixer;

/* Gain and pan are as in a SoundCue, and are clamped. When every voice is busy, the one with the
 * least left to give makes way. */
void mixer_play(Mixer *mixer, Wave wave, double gain, double pan);

void mixer_render(Mixer *mixer, StereoFrame *frames, size_t count);

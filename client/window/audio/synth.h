/* What clips are made of: ringing tones and filtered noise, added to a wave. Times are in seconds
 * and pitches in hertz. The caller owns the wave's samples. */
#pragma once

#include "client/window/platform/audio_device.h"
#include "common/math/random.h"

/* One channel, where 1 is full scale. */
typedef struct {
    float *samples;
    size_t length;
} Wave;

/* From `start` it swells for `attack`, and then falls to about a third in each `decay`. */
typedef struct {
    double level, start, attack, decay;
} Envelope;

/* The pitch glides towards `to` as the tone decays. */
void synth_tone(Wave wave, Envelope envelope, double from, double to);

/* Noise in a band about an octave wide, which glides as a tone does. */
void synth_noise(Wave wave, Envelope envelope, double from, double to, Rng *rng);

/* Scattered ticks, as of sand under a shoe. */
void synth_crackle(Wave wave, Envelope envelope, double pitch, Rng *rng);

/* Fades the end to zero, and scales the wave so that its largest sample is `peak`. */
void synth_finish(Wave wave, double peak);

/* A small synthesiser that adds tones and filtered noise to a wave. Times are in seconds and
 * pitches in hertz. The caller owns the wave's samples. */
#pragma once

#include "client/window/platform/audio_device.h"
#include "common/math/random.h"

/* Mono samples, where 1 is full scale. */
typedef struct {
    float *samples;
    size_t length;
} Wave;

/* The level rises for `attack` seconds from `start`, and then falls by e in each `decay`. */
typedef struct {
    double level, start, attack, decay;
} Envelope;

/* The pitch glides towards `to` as the tone decays. */
void synth_tone(Wave wave, Envelope envelope, double from, double to);

/* Adds noise in a band about an octave wide, whose pitch glides like a tone's. */
void synth_noise(Wave wave, Envelope envelope, double from, double to, Rng *rng);

/* Adds sparse clicks, like sand under a shoe. */
void synth_crackle(Wave wave, Envelope envelope, double pitch, Rng *rng);

/* Fades the end to zero, and scales the wave so that its largest sample is `peak`. */
void synth_finish(Wave wave, double peak);

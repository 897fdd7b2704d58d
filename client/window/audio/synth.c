#include "client/window/audio/synth.h"

#include "common/math/scalar.h"

#define TWO_PI 6.283185307179586
#define DECAYS_TO_SILENCE 9
#define FADE_FRACTION 0.2
#define GRAINS_PER_SECOND 900.0

/* The progress of an envelope, which advances one sample at a time. */
typedef struct {
    Envelope envelope;
    size_t at, first, end;
    double decay_level;  /* falls from 1 towards 0 after the attack */
    double decay_factor; /* multiplies decay_level in each sample */
} EnvelopeState;

static EnvelopeState envelope_start(Envelope envelope, Wave wave) {
    size_t first = (size_t)(envelope.start * SAMPLE_RATE);
    double seconds = envelope.attack + DECAYS_TO_SILENCE * envelope.decay;
    size_t end = first + (size_t)(seconds * SAMPLE_RATE);
    return (EnvelopeState){.envelope = envelope,
                           .at = first,
                           .first = first,
                           .end = end < wave.length ? end : wave.length,
                           .decay_level = 1,
                           .decay_factor = exp(-1 / (envelope.decay * SAMPLE_RATE))};
}

static double smoothstep01(double fraction) {
    return fraction * fraction * (3 - 2 * fraction);
}

static void add_sample(Wave wave, EnvelopeState *state, double sample) {
    double attack_share =
        (double)(state->at - state->first) / (state->envelope.attack * SAMPLE_RATE);
    if (attack_share >= 1) state->decay_level *= state->decay_factor;
    double level =
        state->envelope.level * smoothstep01(min_real(attack_share, 1)) * state->decay_level;
    wave.samples[state->at++] += (float)(level * sample);
}

static double radians_per_sample(const EnvelopeState *state, double from, double to) {
    return TWO_PI * lerp(to, from, state->decay_level) / SAMPLE_RATE;
}

void synth_tone(Wave wave, Envelope envelope, double from, double to) {
    double phase = 0;
    for (EnvelopeState state = envelope_start(envelope, wave); state.at < state.end;) {
        add_sample(wave, &state, sin(phase));
        phase += radians_per_sample(&state, from, to);
    }
}

/* A state-variable band-pass filter. It is stable up to a sixth of the sample rate. */
typedef struct {
    double low, band;
} Filter;

static double filter_step(Filter *filter, double sample, double radians) {
    filter->low += radians * filter->band;
    filter->band += radians * (sample - filter->low - 0.8 * filter->band);
    return filter->band;
}

/* `density` is the fraction of samples that get an impulse. Two filters in series remove hiss. */
static void add_band(Wave wave, Envelope envelope, double from, double to, double density,
                     Rng *rng) {
    Filter first = {0}, second = {0};
    for (EnvelopeState state = envelope_start(envelope, wave); state.at < state.end;) {
        double radians = radians_per_sample(&state, from, to);
        double impulse = rng_between(rng, 0, 1) < density ? rng_between(rng, -1, 1) : 0;
        /* This makes up for the lower power of a narrow or sparse band. */
        impulse /= sqrt(radians * density);
        add_sample(wave, &state,
                   filter_step(&second, filter_step(&first, impulse, radians), radians));
    }
}

void synth_noise(Wave wave, Envelope envelope, double from, double to, Rng *rng) {
    add_band(wave, envelope, from, to, 1, rng);
}

void synth_crackle(Wave wave, Envelope envelope, double pitch, Rng *rng) {
    add_band(wave, envelope, pitch, pitch, GRAINS_PER_SECOND / SAMPLE_RATE, rng);
}

void synth_finish(Wave wave, double peak) {
    double max_sample = 0;
    for (size_t i = 0; i < wave.length; i++) {
        double remaining = (double)(wave.length - 1 - i) / (FADE_FRACTION * (double)wave.length);
        wave.samples[i] *= (float)smoothstep01(min_real(remaining, 1));
        max_sample = max_real(max_sample, fabsf(wave.samples[i]));
    }
    for (size_t i = 0; i < wave.length; i++) wave.samples[i] *= (float)(peak / max_sample);
}

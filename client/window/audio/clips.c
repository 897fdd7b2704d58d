/* Clips are made by adding tones and filtered noise to a wave. Times are in seconds, and pitches
 * in hertz. */
#include "client/window/audio/clips.h"

#include "common/math/random.h"
#include "common/math/scalar.h"

#include <stdlib.h>

#define TWO_PI 6.283185307179586
#define DECAYS_TO_SILENCE 9
#define FADE_FRACTION 0.2
#define GRAINS_PER_SECOND 900.0

/* The level rises for `attack` seconds from `start`, and then falls by e in each `decay`. */
typedef struct {
    double level, start, attack, decay;
} Envelope;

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

/* The pitch glides towards `to` as the tone decays. */
static void synth_tone(Wave wave, Envelope envelope, double from, double to) {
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

/* Adds noise in a band about an octave wide, whose pitch glides like a tone's. */
static void synth_noise(Wave wave, Envelope envelope, double from, double to, Rng *rng) {
    add_band(wave, envelope, from, to, 1, rng);
}

/* Adds sparse clicks, like sand under a shoe. */
static void synth_crackle(Wave wave, Envelope envelope, double pitch, Rng *rng) {
    add_band(wave, envelope, pitch, pitch, GRAINS_PER_SECOND / SAMPLE_RATE, rng);
}

/* Fades the end to zero, and scales the wave so that its largest sample is `peak`. */
static void synth_finish(Wave wave, double peak) {
    double max_sample = 0;
    for (size_t i = 0; i < wave.length; i++) {
        double remaining = (double)(wave.length - 1 - i) / (FADE_FRACTION * (double)wave.length);
        wave.samples[i] *= (float)smoothstep01(min_real(remaining, 1));
        max_sample = max_real(max_sample, fabsf(wave.samples[i]));
    }
    for (size_t i = 0; i < wave.length; i++) wave.samples[i] *= (float)(peak / max_sample);
}

/* An Envelope's fields are level, start, attack and decay, in that order. */

/* A low tone for the impact, plus higher noise that small loudspeakers can reproduce. */
static void add_thud(Wave wave, double level, double start, double pitch, Rng *rng) {
    synth_tone(wave, (Envelope){0.6 * level, start, 0.003, 0.016}, 1.5 * pitch, pitch);
    synth_noise(wave, (Envelope){0.5 * level, start, 0.002, 0.022}, 3 * pitch, 2 * pitch, rng);
    synth_noise(wave, (Envelope){0.3 * level, start, 0.001, 0.011}, 9 * pitch, 6 * pitch, rng);
}

/* Higher partials decay sooner, as they do in a struck bar. */
static void add_chime(Wave wave, double level, double start, double pitch, double decay) {
    synth_tone(wave, (Envelope){level, start, 0.003, decay}, pitch, pitch);
    synth_tone(wave, (Envelope){level / 4, start, 0.002, decay / 2}, 2 * pitch, 2 * pitch);
    synth_tone(wave, (Envelope){level / 12, start, 0.001, decay / 6}, 4.1 * pitch, 4.1 * pitch);
}

static void make_footstep(Wave wave, int variant, Rng *rng) {
    /* Adjacent variants differ most, because a walker with few clips uses only the first ones. */
    static const struct {
        double heel_pitch, toe_time, toe_level, crackle_pitch, crackle_level;
    } STEPS[FOOTSTEP_VARIANTS] = {
        {88, 0.072, 0.50, 2600, 0.040},  {108, 0.056, 0.62, 3400, 0.030},
        {78, 0.088, 0.42, 3000, 0.050},  {116, 0.078, 0.48, 2200, 0.036},
        {96, 0.048, 0.40, 3800, 0.044},  {83, 0.062, 0.66, 2000, 0.028},
        {102, 0.094, 0.56, 2800, 0.054}, {122, 0.066, 0.36, 3200, 0.034},
    };
    double pitch = STEPS[variant].heel_pitch, toe = STEPS[variant].toe_time;
    double crackle = STEPS[variant].crackle_level, crackle_pitch = STEPS[variant].crackle_pitch;
    add_thud(wave, 1, 0, pitch, rng);
    add_thud(wave, STEPS[variant].toe_level, toe, 1.35 * pitch, rng);
    synth_crackle(wave, (Envelope){crackle, 0, 0.004, 0.02}, crackle_pitch, rng);
    synth_crackle(wave, (Envelope){crackle, toe, 0.008, 0.03}, 1.2 * crackle_pitch, rng);
}

/* A light thud, followed by a rising rustle of clothes. */
static void make_jump(Wave wave, Rng *rng) {
    add_thud(wave, 0.7, 0, 135, rng);
    synth_crackle(wave, (Envelope){0.05, 0, 0.006, 0.025}, 3000, rng);
    synth_noise(wave, (Envelope){0.2, 0.01, 0.06, 0.055}, 450, 1500, rng);
}

/* Two heavy thuds, one for each foot, nearly together. */
static void make_landing(Wave wave, Rng *rng) {
    add_thud(wave, 1, 0, 72, rng);
    add_thud(wave, 0.8, 0.024, 90, rng);
    synth_tone(wave, (Envelope){0.3, 0, 0.006, 0.045}, 95, 55);
    synth_noise(wave, (Envelope){0.45, 0.002, 0.004, 0.035}, 520, 300, rng);
    synth_crackle(wave, (Envelope){0.08, 0.004, 0.012, 0.05}, 2400, rng);
}

/* Two chimes: B, and the E above it. */
static void make_gem(Wave wave, Rng *rng) {
    synth_noise(wave, (Envelope){0.05, 0, 0.001, 0.006}, 4000, 4000, rng);
    add_chime(wave, 0.7, 0, 987.77, 0.06);
    add_chime(wave, 1, 0.075, 1318.51, 0.11);
}

/* A click, followed by a hollow knock as the plate stops. */
static void make_plate(Wave wave, Rng *rng) {
    synth_noise(wave, (Envelope){0.35, 0, 0.001, 0.005}, 1900, 1500, rng);
    add_thud(wave, 0.7, 0.045, 150, rng);
    synth_tone(wave, (Envelope){0.6, 0.045, 0.002, 0.035}, 340, 310);
    synth_tone(wave, (Envelope){0.25, 0.045, 0.002, 0.02}, 790, 760);
}

/* A latch, a sliding slab, and a thud as the slab stops. */
static void make_door(Wave wave, Rng *rng) {
    add_thud(wave, 0.6, 0, 125, rng);
    synth_noise(wave, (Envelope){0.3, 0.02, 0.16, 0.2}, 130, 190, rng);
    synth_noise(wave, (Envelope){0.12, 0.02, 0.2, 0.14}, 480, 700, rng);
    synth_crackle(wave, (Envelope){0.025, 0.04, 0.15, 0.14}, 1500, rng);
    add_thud(wave, 0.8, 0.48, 76, rng);
}

/* A rising C major arpeggio that ends in a held chord. */
static void make_win(Wave wave, Rng *rng) {
    synth_noise(wave, (Envelope){0.04, 0, 0.001, 0.006}, 3000, 3000, rng);
    add_chime(wave, 0.8, 0, 523.25, 0.16);
    add_chime(wave, 0.8, 0.12, 659.26, 0.16);
    add_chime(wave, 0.8, 0.24, 783.99, 0.2);
    add_chime(wave, 0.9, 0.38, 1046.5, 0.28);
    add_chime(wave, 0.4, 0.38, 261.63, 0.32);
    add_chime(wave, 0.3, 0.38, 392, 0.32);
}

/* Three falling notes, of which the last slides further down. */
static void make_loss(Wave wave, Rng *rng) {
    add_thud(wave, 0.3, 0, 110, rng);
    add_chime(wave, 0.8, 0, 311.13, 0.14);
    add_chime(wave, 0.8, 0.2, 293.66, 0.14);
    synth_tone(wave, (Envelope){0.9, 0.42, 0.01, 0.26}, 277.18, 233.08);
    synth_tone(wave, (Envelope){0.4, 0.42, 0.01, 0.26}, 138.59, 116.54);
}

/* A hop, followed by the hollow knock of a foot on planks. */
static void make_boarding(Wave wave, Rng *rng) {
    synth_tone(wave, (Envelope){0.25, 0, 0.005, 0.04}, 380, 640);
    add_thud(wave, 0.8, 0.21, 165, rng);
    synth_tone(wave, (Envelope){0.55, 0.21, 0.002, 0.045}, 255, 235);
    synth_noise(wave, (Envelope){0.1, 0.24, 0.04, 0.06}, 900, 600, rng);
}

/* Two oar strokes, each with a knock, a splash and drips. */
static void make_rowing(Wave wave, Rng *rng) {
    for (int stroke = 0; stroke < 2; stroke++) {
        double start = 0.4 * stroke;
        add_thud(wave, 0.35, start, 190, rng);
        synth_noise(wave, (Envelope){0.5, start + 0.01, 0.07, 0.09}, 520, 1100, rng);
        synth_crackle(wave, (Envelope){0.07, start + 0.12, 0.04, 0.08}, 3300, rng);
    }
}

/* A rubber ball. */
static void make_bounce(Wave wave, Rng *rng) {
    synth_noise(wave, (Envelope){0.25, 0, 0.001, 0.007}, 1300, 900, rng);
    synth_tone(wave, (Envelope){1, 0, 0.002, 0.04}, 330, 170);
}

static const struct {
    const char *name;
    double seconds, peak;
    void (*make)(Wave wave, Rng *rng); /* NULL for the footstep, which has variants */
} CLIP_DEFS[SOUND_CLIP_COUNT] = {
    [SOUND_FOOTSTEP] = {"footstep", 0.22, 0.26, NULL},
    [SOUND_JUMP] = {"jump", 0.3, 0.22, make_jump},
    [SOUND_LANDING] = {"landing", 0.3, 0.42, make_landing},
    [SOUND_GEM] = {"gem", 0.6, 0.16, make_gem},
    [SOUND_PLATE] = {"plate", 0.25, 0.26, make_plate},
    [SOUND_DOOR] = {"door", 0.8, 0.28, make_door},
    [SOUND_WIN] = {"win", 1.5, 0.24, make_win},
    [SOUND_LOSS] = {"loss", 1.4, 0.24, make_loss},
    [SOUND_BOARDING] = {"boarding", 0.45, 0.26, make_boarding},
    [SOUND_ROWING] = {"rowing", 0.95, 0.2, make_rowing},
    [SOUND_BOUNCE] = {"bounce", 0.2, 0.3, make_bounce},
};

bool clip_synthesise(Wave *wave, SoundClip clip, int variant) {
    wave->length = (size_t)(CLIP_DEFS[clip].seconds * SAMPLE_RATE);
    wave->samples = calloc(wave->length, sizeof *wave->samples);
    if (!wave->samples) return false;
    Rng rng = {(uint64_t)clip * FOOTSTEP_VARIANTS + (uint64_t)variant};
    if (clip == SOUND_FOOTSTEP)
        make_footstep(*wave, variant, &rng);
    else
        CLIP_DEFS[clip].make(*wave, &rng);
    synth_finish(*wave, CLIP_DEFS[clip].peak);
    return true;
}

bool clips_init(Clips *clips) {
    *clips = (Clips){0};
    for (SoundClip clip = 0; clip < SOUND_CLIP_COUNT; clip++) {
        for (int variant = 0; variant < clip_variants(clip); variant++) {
            if (clip_synthesise(&clips->waves[clip][variant], clip, variant)) continue;
            clips_free(clips);
            return false;
        }
    }
    return true;
}

void clips_free(Clips *clips) {
    for (SoundClip clip = 0; clip < SOUND_CLIP_COUNT; clip++)
        for (int variant = 0; variant < clip_variants(clip); variant++)
            free(clips->waves[clip][variant].samples);
    *clips = (Clips){0};
}

const char *clip_name(SoundClip clip) {
    return CLIP_DEFS[clip].name;
}

int clip_variants(SoundClip clip) {
    return clip == SOUND_FOOTSTEP ? FOOTSTEP_VARIANTS : 1;
}

Wave clip_wave(const Clips *clips, SoundClip clip, int variant) {
    if ((unsigned)clip >= SOUND_CLIP_COUNT) return (Wave){0};
    return clips->waves[clip][(unsigned)variant % (unsigned)clip_variants(clip)];
}

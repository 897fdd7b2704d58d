#include "client/window/audio/synth.h"

#include "common/math/scalar.h"

#define TURN 6.283185307179586
#define DECAYS_TO_SILENCE 9
#define FADE_SHARE 0.2
#define GRAINS_PER_SECOND 900.0

/* An envelope and its glide, a sample at a time. */
typedef struct {
    Envelope envelope;
    size_t at, first, end;
    double left; /* falls from 1 towards 0 after the attack */
    double kept; /* by `left` in each sample */
} Course;

static Course course_of(Envelope envelope, Wave wave) {
    size_t first = (size_t)(envelope.start * SAMPLE_RATE);
    double seconds = envelope.attack + DECAYS_TO_SILENCE * envelope.decay;
    size_t end = first + (size_t)(seconds * SAMPLE_RATE);
    return (Course){.envelope = envelope,
                    .at = first,
                    .first = first,
                    .end = end < wave.length ? end : wave.length,
                    .left = 1,
                    .kept = exp(-1 / (envelope.decay * SAMPLE_RATE))};
}

static double eased(double share) {
    return share * share * (3 - 2 * share);
}

static void add_sample(Wave wave, Course *course, double sample) {
    double risen = (double)(course->at - course->first) / (course->envelope.attack * SAMPLE_RATE);
    if (risen >= 1) course->left *= course->kept;
    double level = course->envelope.level * eased(lesser(risen, 1)) * course->left;
    wave.samples[course->at++] += (float)(level * sample);
}

static double radians_per_sample(const Course *course, double from, double to) {
    return TURN * lerp(to, from, course->left) / SAMPLE_RATE;
}

void synth_tone(Wave wave, Envelope envelope, double from, double to) {
    double phase = 0;
    for (Course course = course_of(envelope, wave); course.at < course.end;) {
        add_sample(wave, &course, sin(phase));
        phase += radians_per_sample(&course, from, to);
    }
}

/* A state-variable band-pass filter. It is stable up to a sixth of the sample rate. */
typedef struct {
    double low, band;
} Filter;

static double filtered(Filter *filter, double sample, double radians) {
    filter->low += radians * filter->band;
    filter->band += radians * (sample - filter->low - 0.8 * filter->band);
    return filter->band;
}

/* `density` is the share of samples that strike the filters. Two in a row leave no hiss. */
static void add_band(Wave wave, Envelope envelope, double from, double to, double density,
                     Dice *dice) {
    Filter first = {0}, second = {0};
    for (Course course = course_of(envelope, wave); course.at < course.end;) {
        double radians = radians_per_sample(&course, from, to);
        double strike = dice_between(dice, 0, 1) < density ? dice_between(dice, -1, 1) : 0;
        /* A narrow or sparse band holds less power, which this makes up for. */
        strike /= sqrt(radians * density);
        add_sample(wave, &course, filtered(&second, filtered(&first, strike, radians), radians));
    }
}

void synth_noise(Wave wave, Envelope envelope, double from, double to, Dice *dice) {
    add_band(wave, envelope, from, to, 1, dice);
}

void synth_grit(Wave wave, Envelope envelope, double pitch, Dice *dice) {
    add_band(wave, envelope, pitch, pitch, GRAINS_PER_SECOND / SAMPLE_RATE, dice);
}

void synth_finish(Wave wave, double peak) {
    double largest = 0;
    for (size_t i = 0; i < wave.length; i++) {
        double to_go = (double)(wave.length - 1 - i) / (FADE_SHARE * (double)wave.length);
        wave.samples[i] *= (float)eased(lesser(to_go, 1));
        largest = greater(largest, fabsf(wave.samples[i]));
    }
    for (size_t i = 0; i < wave.length; i++) wave.samples[i] *= (float)(peak / largest);
}

#include "client/window/audio/desktop/mixer.h"

#include "common/math/angle.h"
#include "common/math/scalar.h"

#include <string.h>

enum { BLOCK_FRAMES = 256, FADE_FRAMES = SAMPLE_RATE / 200 };

/* The limiter does not change samples below the knee, and its output stays below the ceiling. */
#define KNEE 0.5f
#define CEILING 0.9f

typedef struct {
    float left[BLOCK_FRAMES], right[BLOCK_FRAMES];
} Block;

static float remaining_energy(const MixerVoice *voice) {
    return (float)voice->remaining.length * (voice->left + voice->right);
}

void mixer_play(Mixer *mixer, Wave wave, double gain, double pan) {
    if (wave.length == 0 || isnan(gain) || gain <= 0) return;
    size_t slot = 0;
    for (size_t i = 1; i < MIXER_VOICES; i++)
        if (remaining_energy(&mixer->voices[i]) < remaining_energy(&mixer->voices[slot])) slot = i;
    MixerVoice *voice = &mixer->voices[slot];
    if (mixer->is_playing[slot] && voice->remaining.length > 0) {
        mixer->fading[slot] = *voice;
        mixer->fading[slot].remaining.length = min_size(voice->remaining.length, FADE_FRAMES);
    }
    /* This is constant-power panning. */
    double degrees = 45 * (1 + (isnan(pan) ? 0 : clamp(pan, -1, 1)));
    gain = min_real(gain, 1);
    *voice = (MixerVoice){wave, (float)(gain * cos_deg(degrees)), (float)(gain * sin_deg(degrees))};
    mixer->is_playing[slot] = false;
}

static void add_voice(Block *block, size_t count, MixerVoice *voice, bool is_fading) {
    for (size_t i = 0; i < count && voice->remaining.length > 0; i++, voice->remaining.length--) {
        float sample = *voice->remaining.samples++;
        if (is_fading) sample *= (float)voice->remaining.length / FADE_FRAMES;
        block->left[i] += sample * voice->left;
        block->right[i] += sample * voice->right;
    }
}

static int16_t limit_sample(float sample) {
    float over = fabsf(sample) - KNEE, room = CEILING - KNEE;
    if (over > 0) sample = copysignf(KNEE + room * over / (room + over), sample);
    return (int16_t)lrintf(sample * INT16_MAX);
}

static void render_block(Mixer *mixer, StereoFrame *frames, size_t count) {
    Block block = {0};
    for (size_t i = 0; i < MIXER_VOICES; i++) {
        add_voice(&block, count, &mixer->voices[i], false);
        add_voice(&block, count, &mixer->fading[i], true);
        mixer->is_playing[i] = true;
    }
    for (size_t i = 0; i < count; i++)
        frames[i] = (StereoFrame){limit_sample(block.left[i]), limit_sample(block.right[i])};
}

static bool is_silent(const Mixer *mixer) {
    for (size_t i = 0; i < MIXER_VOICES; i++)
        if (mixer->voices[i].remaining.length > 0 || mixer->fading[i].remaining.length > 0)
            return false;
    return true;
}

void mixer_render(Mixer *mixer, StereoFrame *frames, size_t count) {
    while (count > 0 && !is_silent(mixer)) {
        size_t block_size = min_size(count, BLOCK_FRAMES);
        render_block(mixer, frames, block_size);
        frames += block_size;
        count -= block_size;
    }
    memset(frames, 0, count * sizeof *frames);
}

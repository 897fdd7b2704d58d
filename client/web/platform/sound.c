/* The page plays whole clips on the browser's audio thread, so a slow frame cannot interrupt them.
 * It owns the audio context, and a copy of each clip that has been synthesised. */
#include "client/window/audio/sound.h"

#include "client/web/platform/linkage.h"

#include <stdlib.h>

/* This is false until the user's first gesture, and while the tab is hidden. */
WEB_IMPORT(sound, is_ready) bool page_sound_is_ready(void);
WEB_IMPORT(sound, store)
void page_store_wave(int id, const float *samples, size_t length, int rate);
WEB_IMPORT(sound, play) void page_play_wave(int id, double gain, double pan);

static struct SoundOutput { bool is_stored[SOUND_CLIP_COUNT][FOOTSTEP_VARIANTS]; } output;

static int wave_id(SoundClip clip, int variant) {
    return (int)clip * FOOTSTEP_VARIANTS + variant;
}

static bool store_wave(SoundClip clip, int variant) {
    Wave wave;
    if (!clip_synthesise(&wave, clip, variant)) return false;
    page_store_wave(wave_id(clip, variant), wave.samples, wave.length, SAMPLE_RATE);
    free(wave.samples);
    return output.is_stored[clip][variant] = true;
}

/* The page calls this between frames once sound has started, until it returns false. */
WEB_EXPORT(sound_store_next_wave) bool sound_store_next_wave(void);
bool sound_store_next_wave(void) {
    for (SoundClip clip = 0; clip < SOUND_CLIP_COUNT; clip++)
        for (int variant = 0; variant < clip_variants(clip); variant++)
            if (!output.is_stored[clip][variant]) return store_wave(clip, variant);
    return false;
}

void sound_open(Sound *sound) {
    sound->output = &output;
}

void sound_close(Sound *sound) {
    *sound = (Sound){0};
}

bool sound_play(Sound *sound, SoundCue cue) {
    if (!sound->output || (unsigned)cue.clip >= SOUND_CLIP_COUNT || !page_sound_is_ready())
        return false;
    int variant = (int)((unsigned)cue.variant % (unsigned)clip_variants(cue.clip));
    if (!output.is_stored[cue.clip][variant] && !store_wave(cue.clip, variant)) return false;
    page_play_wave(wave_id(cue.clip, variant), cue.gain, cue.pan);
    return true;
}

#include "client/window/audio/sound.h"

#include "client/window/audio/mixer.h"

#include <stdlib.h>

typedef struct SoundSource {
    Clips clips;
    Mixer mixer; /* guarded by the device's lock */
} SoundSource;

static bool prepare(void *context) {
    SoundSource *source = context;
    return source && clips_init(&source->clips);
}

static void render(void *context, StereoFrame *frames, size_t count) {
    SoundSource *source = context;
    mixer_render(&source->mixer, frames, count);
}

void sound_open(Sound *sound) {
    sound->source = calloc(1, sizeof *sound->source);
    sound->device = audio_device_open((AudioSource){prepare, render, sound->source});
}

void sound_close(Sound *sound) {
    if (audio_device_close(sound->device) && sound->source) {
        clips_free(&sound->source->clips);
        free(sound->source);
    }
    *sound = (Sound){0};
}

bool sound_play(Sound *sound, SoundCue cue) {
    if (!audio_device_lock(sound->device)) return false;
    Wave wave = clip_wave(&sound->source->clips, cue.clip, cue.variant);
    mixer_play(&sound->source->mixer, wave, cue.gain, cue.pan);
    audio_device_unlock(sound->device);
    return true;
}

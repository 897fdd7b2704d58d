#include "client/window/audio/sound.h"

#include "client/window/audio/desktop/mixer.h"

#include <stdlib.h>

typedef struct SoundOutput {
    AudioDevice *device;
    Clips clips;
    Mixer mixer; /* guarded by the device's lock */
} SoundOutput;

static bool prepare(void *context) {
    SoundOutput *output = context;
    return clips_init(&output->clips);
}

static void render(void *context, StereoFrame *frames, size_t count) {
    SoundOutput *output = context;
    mixer_render(&output->mixer, frames, count);
}

void sound_open(Sound *sound) {
    SoundOutput *output = sound->output = calloc(1, sizeof *output);
    if (output) output->device = audio_device_open((AudioSource){prepare, render, output});
}

void sound_close(Sound *sound) {
    if (sound->output && audio_device_close(sound->output->device)) {
        clips_free(&sound->output->clips);
        free(sound->output);
    }
    *sound = (Sound){0};
}

bool sound_play(Sound *sound, SoundCue cue) {
    SoundOutput *output = sound->output;
    if (!output || !audio_device_lock(output->device)) return false;
    mixer_play(&output->mixer, clip_wave(&output->clips, cue.clip, cue.variant), cue.gain, cue.pan);
    audio_device_unlock(output->device);
    return true;
}

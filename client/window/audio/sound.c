#include "client/window/audio/sound.h"

#include "client/window/audio/clips.h"
#include "client/window/audio/mixer.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { BUFFER_FRAMES = SAMPLE_RATE / 100, CLOSING_PATIENCE_MS = 1000 };

/* The keeper is a thread that opens the device and later closes it, since a driver may hang in
 * either. When a device goes away, SDL drops what we mix. */
struct Speaker {
    SDL_Thread *keeper;
    SDL_sem *should_close, *has_closed;
    SDL_atomic_t device; /* 0 until the clips and the device are both ready */
    Clips clips;
    Mixer mixer; /* under the device's lock */
};

static void say_silent(const char *cause) {
    fprintf(stderr, "ferry: Playing without sound: %s.\n", cause);
}

typedef void AlsaHandler(const char *file, int line, const char *function, int error,
                         const char *format, ...);

static void ignore_alsa(const char *file, int line, const char *function, int error,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* ALSA prints many lines about a card that is not there. Gives the library, if there is one. */
static void *hush_alsa(void) {
    void *alsa = SDL_LoadObject("libasound.so.2");
    if (!alsa) return NULL;
    int (*set_handler)(AlsaHandler *) =
        (int (*)(AlsaHandler *))SDL_LoadFunction(alsa, "snd_lib_error_set_handler");
    if (set_handler) set_handler(ignore_alsa);
    return alsa;
}

static void fill_buffer(void *mixer, Uint8 *bytes, int size) {
    mixer_render(mixer, (StereoFrame *)bytes, (size_t)size / sizeof(StereoFrame));
}

/* SDL_InitSubSystem shares its counts with the window's thread, and SDL_AudioInit does not. */
static SDL_AudioDeviceID open_device(Mixer *mixer) {
    SDL_AudioSpec format = {.freq = SAMPLE_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill_buffer,
                            .userdata = mixer};
    return SDL_AudioInit(NULL) == 0 ? SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0) : 0;
}

static int keep_device(void *data) {
    Speaker *speaker = data;
    void *alsa = hush_alsa();
    SDL_AudioDeviceID device = open_device(&speaker->mixer);
    if (!device) {
        say_silent("no sound device could be opened");
    } else if (!clips_init(&speaker->clips)) {
        say_silent("there is not enough memory");
    } else {
        SDL_AtomicSet(&speaker->device, (int)device);
        SDL_PauseAudioDevice(device, 0);
        SDL_SemWait(speaker->should_close);
    }
    SDL_AudioQuit();
    if (alsa) SDL_UnloadObject(alsa);
    SDL_SemPost(speaker->has_closed);
    return 0;
}

static void free_speaker(Speaker *speaker) {
    if (!speaker) return;
    SDL_DestroySemaphore(speaker->should_close);
    SDL_DestroySemaphore(speaker->has_closed);
    clips_free(&speaker->clips);
    free(speaker);
}

static bool start_keeper(Speaker *speaker) {
    speaker->should_close = SDL_CreateSemaphore(0);
    speaker->has_closed = SDL_CreateSemaphore(0);
    if (!speaker->should_close || !speaker->has_closed) return false;
    speaker->keeper = SDL_CreateThread(keep_device, "sound", speaker);
    return speaker->keeper != NULL;
}

void sound_open(Sound *sound) {
    sound->speaker = calloc(1, sizeof *sound->speaker);
    if (sound->speaker && start_keeper(sound->speaker)) return;
    say_silent("its thread could not be started");
    free_speaker(sound->speaker);
    sound->speaker = NULL;
}

void sound_close(Sound *sound) {
    Speaker *speaker = sound->speaker;
    if (!speaker) return;
    sound->speaker = NULL;
    SDL_SemPost(speaker->should_close);
    if (SDL_SemWaitTimeout(speaker->has_closed, CLOSING_PATIENCE_MS) != 0) {
        /* A keeper that is stuck in the driver keeps the speaker until the program ends. */
        SDL_DetachThread(speaker->keeper);
        return;
    }
    SDL_WaitThread(speaker->keeper, NULL);
    free_speaker(speaker);
}

void sound_play(Sound *sound, SoundCue cue) {
    Speaker *speaker = sound->speaker;
    SDL_AudioDeviceID device = speaker ? (SDL_AudioDeviceID)SDL_AtomicGet(&speaker->device) : 0;
    if (!device) return;
    Wave wave = clip_wave(&speaker->clips, cue.clip, cue.variant);
    SDL_LockAudioDevice(device);
    mixer_play(&speaker->mixer, wave, cue.gain, cue.pan);
    SDL_UnlockAudioDevice(device);
}

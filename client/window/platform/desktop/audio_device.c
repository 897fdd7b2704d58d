#include "client/window/platform/audio_device.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { BUFFER_FRAMES = SAMPLE_RATE / 100, AUDIO_CLOSE_TIMEOUT_MS = 1000 };

struct AudioDevice {
    AudioSource source;
    SDL_Thread *thread;
    SDL_sem *should_close;
    SDL_sem *progress; /* posted when the source is prepared, and again when the thread ends */
    SDL_atomic_t id;   /* 0 until the device is open */
};

static void warn_no_sound(const char *cause) {
    fprintf(stderr, "ferry: Playing without sound: %s.\n", cause);
}

typedef void AlsaHandler(const char *file, int line, const char *function, int error,
                         const char *format, ...);

static void ignore_alsa_error(const char *file, int line, const char *function, int error,
                              const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* ALSA prints many lines about a missing sound card. Returns the library, if it is installed. */
static void *silence_alsa_errors(void) {
    void *alsa = SDL_LoadObject("libasound.so.2");
    if (!alsa) return NULL;
    int (*set_handler)(AlsaHandler *) =
        (int (*)(AlsaHandler *))SDL_LoadFunction(alsa, "snd_lib_error_set_handler");
    if (set_handler) set_handler(ignore_alsa_error);
    return alsa;
}

static void fill_buffer(void *data, Uint8 *bytes, int size) {
    const AudioSource *source = data;
    source->render(source->context, (StereoFrame *)bytes, (size_t)size / sizeof(StereoFrame));
}

/* SDL_InitSubSystem would race with the main thread on its reference counts, so this calls
 * SDL_AudioInit. If the device later goes away, SDL discards what is rendered. */
static SDL_AudioDeviceID open_driver(AudioSource *source) {
    SDL_AudioSpec format = {.freq = SAMPLE_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill_buffer,
                            .userdata = source};
    return SDL_AudioInit(NULL) == 0 ? SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0) : 0;
}

/* The source is prepared first, because the device starts to output as soon as it is open, and a
 * sound that is played from then on should be heard. */
static int run_thread(void *data) {
    AudioDevice *device = data;
    bool is_prepared = device->source.prepare(device->source.context);
    SDL_SemPost(device->progress);
    void *alsa = silence_alsa_errors();
    SDL_AudioDeviceID id = is_prepared ? open_driver(&device->source) : 0;
    if (id) {
        SDL_AtomicSet(&device->id, (int)id);
        SDL_PauseAudioDevice(id, 0);
        SDL_SemWait(device->should_close);
    } else {
        warn_no_sound(is_prepared ? "no sound device could be opened"
                                  : "there is not enough memory");
    }
    SDL_AudioQuit();
    if (alsa) SDL_UnloadObject(alsa);
    SDL_SemPost(device->progress);
    return 0;
}

static void free_device(AudioDevice *device) {
    SDL_DestroySemaphore(device->should_close);
    SDL_DestroySemaphore(device->progress);
    free(device);
}

AudioDevice *audio_device_open(AudioSource source) {
    AudioDevice *device = malloc(sizeof *device);
    if (device) {
        *device = (AudioDevice){source, .should_close = SDL_CreateSemaphore(0),
                                .progress = SDL_CreateSemaphore(0)};
        if (device->should_close && device->progress)
            device->thread = SDL_CreateThread(run_thread, "sound", device);
        if (device->thread) return device;
        free_device(device);
    }
    warn_no_sound("its thread could not be started");
    return NULL;
}

bool audio_device_close(AudioDevice *device) {
    if (!device) return true;
    SDL_SemPost(device->should_close);
    /* Preparing cannot hang, so only the driver's time counts towards the timeout. */
    SDL_SemWait(device->progress);
    if (SDL_SemWaitTimeout(device->progress, AUDIO_CLOSE_TIMEOUT_MS) != 0) {
        SDL_DetachThread(device->thread);
        return false;
    }
    SDL_WaitThread(device->thread, NULL);
    free_device(device);
    return true;
}

bool audio_device_lock(AudioDevice *device) {
    int id = device ? SDL_AtomicGet(&device->id) : 0;
    if (id) SDL_LockAudioDevice((SDL_AudioDeviceID)id);
    return id != 0;
}

void audio_device_unlock(AudioDevice *device) {
    SDL_UnlockAudioDevice((SDL_AudioDeviceID)SDL_AtomicGet(&device->id));
}

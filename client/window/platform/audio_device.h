/* The sound output. A driver may hang while it opens or closes, so a background thread does both.
 * If there is no working device, it prints one warning and stays silent. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SAMPLE_RATE = 48000 };

typedef struct {
    int16_t left, right;
} StereoFrame;

typedef struct {
    /* Runs once on the background thread, before the device opens. False means out of memory. */
    bool (*prepare)(void *context);
    /* Runs on the audio thread, with the device's lock held. */
    void (*render)(void *context, StereoFrame *frames, size_t count);
    void *context;
} AudioSource;

typedef struct AudioDevice AudioDevice;

/* Returns at once. The result may be NULL, which the other functions accept. */
AudioDevice *audio_device_open(AudioSource source);
/* Call this before window_close. It returns false if the driver hangs, and the source's context
 * must then never be freed. */
bool audio_device_close(AudioDevice *device);

/* Keeps `render` from running. Returns false, with no lock taken, unless the device is open. */
bool audio_device_lock(AudioDevice *device);
void audio_device_unlock(AudioDevice *device);

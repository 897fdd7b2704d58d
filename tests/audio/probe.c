/* Runs the window's sound code without the window, for the Python tests.
 *   audio_probe clips   prints each clip: a line "NAME VARIANT LENGTH", then its samples as floats
 *   audio_probe mix     reads cues in order of time, and prints the frames that the mixer gives
 *   audio_probe play    opens the device, says "open", and plays each cue as soon as it is read
 *   audio_probe ready   is like play, but says "ready" once the device takes cues
 * A cue is a line "SECONDS NAME VARIANT GAIN PAN". */
#include "client/window/audio/clips.h"
#include "client/window/audio/desktop/mixer.h"
#include "client/window/audio/sound.h"

#include <SDL_timer.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TAIL_FRAMES = 2 * SAMPLE_RATE };

static bool read_cue(double *seconds, SoundCue *cue) {
    char name[16];
    if (scanf("%lf %15s %d %lf %lf", seconds, name, &cue->variant, &cue->gain, &cue->pan) != 5)
        return false;
    for (cue->clip = 0; cue->clip < SOUND_CLIP_COUNT; cue->clip++)
        if (strcmp(name, clip_name(cue->clip)) == 0) return true;
    return false;
}

static void print_clips(const Clips *clips) {
    for (SoundClip clip = 0; clip < SOUND_CLIP_COUNT; clip++) {
        for (int variant = 0; variant < clip_variants(clip); variant++) {
            Wave wave = clip_wave(clips, clip, variant);
            printf("%s %d %zu\n", clip_name(clip), variant, wave.length);
            fwrite(wave.samples, sizeof *wave.samples, wave.length, stdout);
        }
    }
}

static void print_frames(Mixer *mixer, long count) {
    for (StereoFrame frame; count > 0; count--) {
        mixer_render(mixer, &frame, 1);
        fwrite(&frame, sizeof frame, 1, stdout);
    }
}

static void mix(const Clips *clips) {
    Mixer mixer = {0};
    long printed = 0;
    double seconds;
    for (SoundCue cue; read_cue(&seconds, &cue); printed = lround(seconds * SAMPLE_RATE)) {
        print_frames(&mixer, lround(seconds * SAMPLE_RATE) - printed);
        mixer_play(&mixer, clip_wave(clips, cue.clip, cue.variant), cue.gain, cue.pan);
    }
    print_frames(&mixer, TAIL_FRAMES);
}

static void play(bool waits_for_device) {
    Sound sound;
    sound_open(&sound);
    /* A cue with no gain makes no sound. */
    while (waits_for_device && !sound_play(&sound, (SoundCue){.gain = 0})) SDL_Delay(1);
    puts(waits_for_device ? "ready" : "open");
    fflush(stdout);
    double seconds;
    for (SoundCue cue; read_cue(&seconds, &cue);) sound_play(&sound, cue);
    sound_close(&sound);
}

int main(int count, char **arguments) {
    const char *job = count == 2 ? arguments[1] : "";
    Clips clips;
    if (!clips_init(&clips)) return 1;
    int code = 0;
    if (strcmp(job, "clips") == 0) {
        print_clips(&clips);
    } else if (strcmp(job, "mix") == 0) {
        mix(&clips);
    } else if (strcmp(job, "play") == 0 || strcmp(job, "ready") == 0) {
        play(strcmp(job, "ready") == 0);
    } else {
        fputs("Usage: audio_probe clips|mix|play|ready\n", stderr);
        code = 2;
    }
    clips_free(&clips);
    return code;
}

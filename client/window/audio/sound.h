/* Plays the window's sounds. Nothing here fails: without a working device the game is silent. A
 * Sound owns the device and the clips, and a zeroed Sound is silent. Use it from one thread. The
 * desktop mixes the clips on an audio thread, and a browser is handed each clip to play by itself.
 */
#pragma once

#include "client/window/audio/clips.h"

typedef struct {
    struct SoundOutput *output;
} Sound;

/* Returns at once. The device opens in the background, and cues are dropped until it is ready. */
void sound_open(Sound *sound);
/* Call this before the window closes. */
void sound_close(Sound *sound);

/* Returns false if the cue was dropped. */
bool sound_play(Sound *sound, SoundCue cue);

/* The window's sound. Nothing here fails: without a working device the game plays in silence. A
 * Sound owns the device and the clips, and one of all zeroes is silent. Call from one thread. */
#pragma once

#include "client/window/audio/cue.h"

typedef struct Speaker Speaker;

typedef struct {
    Speaker *speaker;
} Sound;

/* Returns at once. The device opens in the background, and cues are dropped until it has. */
void sound_open(Sound *sound);

/* Call it before SDL_Quit. */
void sound_close(Sound *sound);

void sound_play(Sound *sound, SoundCue cue);

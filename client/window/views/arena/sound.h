/* Plays an arena's sounds as they are heard from the camera, unless they are turned off. */
#pragma once

#include "client/window/views/arena/draw_context.h"

/* After the camera is aimed. The cue's gain is for close by, and its pan is worked out. */
void play_sound_at(const DrawContext *context, SoundCue cue, vec3s at);

/* For a sound that comes from nowhere in particular, or from the viewer. */
void play_sound(const DrawContext *context, SoundCue cue);

/* Passes what the window shows on to the platform's accessibility layer, and decides what a screen
 * reader should say at once: new headings and banners, chat and news, and the position after each
 * move of a game that is played in turns. A Narrator starts as all zeroes, and owns what it
 * remembers of the last frame. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct {
    Buffer published;
    Buffer news; /* the headings and banners that were shown, each between two newlines */
    Buffer turn; /* changes whenever the position should be said again */
    size_t feed_count;
} Narrator;

/* Call this after the last pass of a frame. */
void narrator_update(Narrator *narrator, const ScreenContext *ctx);
void narrator_free(Narrator *narrator);

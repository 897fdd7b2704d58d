/* Sets one line of text in any script. It is cut into runs of one font, script and direction, and
 * runs that read from right to left are put in their order. */
#pragma once

#include "client/window/ui/fonts.h"

typedef struct {
    int pixels;
    bool bold;
    SDL_Color colour;
} Pen;

int line_width(Fonts *fonts, Pen pen, Bytes text);

/* The surface is 32-bit ARGB. */
void line_draw(Fonts *fonts, Pen pen, Bytes text, SDL_Surface *surface, int left, int baseline);

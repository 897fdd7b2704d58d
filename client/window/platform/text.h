/* Sets one line of text in any script. It is cut into runs of one font, script and direction, and
 * runs that read from right to left are put in their order. */
#pragma once

#include "client/window/platform/fonts.h"

typedef struct {
    int pixels;
    bool bold;
    SDL_Color colour;
} TextPen;

int text_line_width(Fonts *fonts, TextPen pen, Bytes text);

/* The surface is 32-bit ARGB. */
void text_line_draw(Fonts *fonts, TextPen pen, Bytes text, SDL_Surface *surface, int left,
                    int baseline);

/* The system's fonts, in fontconfig's order of preference, so that any character finds one that can
 * draw it. Fonts owns every TTF_Font that it hands out. */
#pragma once

#include "common/base/error.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

typedef struct {
    const FcPattern *face;
    int pixels;
    TTF_Font *font;
} OpenFont;

typedef struct {
    FcFontSet *faces[2]; /* regular, bold */
    LIST_OF(OpenFont) open;
} Fonts;

typedef struct {
    TTF_Font *font; /* NULL if the file cannot be opened */
    bool is_fixed;  /* drawn at one size only, as colour emoji are */
} Font;

bool fonts_open(Fonts *fonts, Error *err);
void fonts_close(Fonts *fonts);

bool fonts_has_character(const Fonts *fonts, int32_t character);

/* The first font that has the character, or else the main one. */
Font fonts_get(Fonts *fonts, int32_t character, int pixels, bool bold);

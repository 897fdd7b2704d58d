/* Measures and draws one line of text in any script, with the system's fonts. Text is valid UTF-8,
 * and sizes are in pixels. A Fonts owns every font that it has opened. */
#pragma once

#include "common/base/error.h"

typedef struct Fonts Fonts;

typedef struct {
    int pixels;
    bool bold;
    uint32_t colour; /* 0xRRGGBB */
} TextPen;

/* Its pixels are 0xAARRGGBB, in rows from the top with no padding. The caller owns them. */
typedef struct {
    uint32_t *pixels;
    int width, height;
} Bitmap;

/* Returns NULL if there is no usable font. */
Fonts *fonts_open(Error *err);
void fonts_close(Fonts *fonts);

bool fonts_can_draw(const Fonts *fonts, int32_t character);
int fonts_line_width(Fonts *fonts, TextPen pen, Bytes text);
void fonts_draw_line(Fonts *fonts, TextPen pen, Bytes text, Bitmap bitmap, int left, int baseline);

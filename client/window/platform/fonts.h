/* Measures and draws lines of text in any script, with the system's fonts. Text is valid UTF-8,
 * and sizes are in pixels. A Fonts owns every font that it has opened. */
#pragma once

#include "common/base/error.h"

typedef struct Fonts Fonts;

/* The interface's own sentences run from left to right, whatever names are in them. A message that
 * somebody typed has a direction of its own. */
typedef enum { NO_MESSAGE, MESSAGE_LEFT_TO_RIGHT, MESSAGE_RIGHT_TO_LEFT } MessageDirection;

typedef struct {
    int pixels;
    bool bold;
    uint32_t colour; /* 0xRRGGBB */
    MessageDirection direction;
    size_t message_at; /* The text is a message from this byte on, unless it is NO_MESSAGE. */
} TextPen;

typedef struct {
    TextPen pen;
    Bytes text;
    int left, baseline;
} TextLine;

/* Returns NULL if there is no usable font. */
Fonts *fonts_open(Error *err);
void fonts_close(Fonts *fonts);

/* The first letter decides. */
MessageDirection fonts_message_direction(Bytes message);

bool fonts_can_draw(const Fonts *fonts, int32_t character);
int fonts_line_width(Fonts *fonts, TextPen pen, Bytes text);

/* Gives the texture that is bound an image of this size, which is transparent but for the lines.
 * Its top row comes first, and its alpha is not premultiplied. */
void fonts_draw_to_texture(Fonts *fonts, const TextLine *lines, size_t count, int width,
                           int height);

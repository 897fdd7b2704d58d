/* Measures and draws one line of text in any script, with the system's fonts. Text is valid UTF-8,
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

/* Its pixels are 0xAARRGGBB, in rows from the top with no padding. The caller owns them. */
typedef struct {
    uint32_t *pixels;
    int width, height;
} Bitmap;

/* Returns NULL if there is no usable font. */
Fonts *fonts_open(Error *err);
void fonts_close(Fonts *fonts);

/* The first letter decides. */
MessageDirection fonts_message_direction(Bytes message);

bool fonts_can_draw(const Fonts *fonts, int32_t character);
int fonts_line_width(Fonts *fonts, TextPen pen, Bytes text);
void fonts_draw_line(Fonts *fonts, TextPen pen, Bytes text, Bitmap bitmap, int left, int baseline);

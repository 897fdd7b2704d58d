/* The interface's colours, as 0xRRGGBBAA, and its sizes. */
#pragma once

#include <stdint.h>

#define COLOUR_TEXT 0x23343FFFU
#define COLOUR_DIM 0x52636EFFU
#define COLOUR_CARD 0xFCF9F1FFU
#define WHITE 0xFFFFFFFFU
#define COLOUR_BORDER 0xD5D0C2FFU
#define COLOUR_BUTTON 0xEFEADCFFU
#define COLOUR_BUTTON_HOVER 0xF6EBC8FFU
#define COLOUR_ACCENT 0x1F7483FFU
#define COLOUR_ACCENT_HOVER 0x175E6BFFU
#define COLOUR_CHOSEN 0xD8ECEDFFU
#define COLOUR_SCROLL_BAR 0xA9B0AEFFU
#define GOLD 0xE9A823FFU
#define COLOUR_GOOD 0x2C7444FFU
#define COLOUR_BAD 0xB23A26FFU
#define COLOUR_DARK 0x1B2A33E6U
#define COLOUR_SHADOW 0x0F1F2930U
#define COLOUR_OVERLAY 0x0F1F2980U

enum {
    TEXT_TINY = 12,
    TEXT_SMALL = 14,
    TEXT_BODY = 16,
    TEXT_HEADING = 20,
    TEXT_LARGE = 28,
    TEXT_TITLE = 56,
    MARGIN = 16,
    PADDING = 16,
    GAP = 8,
    CONTROL_HEIGHT = 44, /* also the least width, so that a finger can hit any control */
    CORNER_RADIUS = 12,
    CARD_CORNER = 20,
};

/* Gold, silver and bronze for the first three places, and one colour for all others. */
static inline uint32_t place_colour(uint32_t place) {
    return place == 1   ? 0xF2C14EFFU
           : place == 2 ? 0xC5CDD3FFU
           : place == 3 ? 0xDDA678FFU
                        : 0xCBE3CFFFU;
}

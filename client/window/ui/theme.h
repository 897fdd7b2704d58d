/* The interface's colours, as 0xRRGGBBAA, and its sizes. */
#pragma once

#define INK 0x23343FFFU
#define INK_SOFT 0x566873FFU
#define PAPER 0xFCF9F1F2U
#define WHITE 0xFFFFFFFFU
#define RULE 0xD5D0C2FFU
#define WELL 0xEBE6D8FFU
#define WELL_LIT 0xF6EBC8FFU
#define ACCENT 0x1F7483FFU
#define ACCENT_LIT 0x2A8D9EFFU
#define GOLD 0xE9A823FFU
#define GOOD 0x2C7444FFU
#define BAD 0xB23A26FFU
#define NIGHT 0x1B2A33E6U
#define SHADE 0x0F1F2938U
#define VEIL 0x0F1F2980U

enum {
    TEXT_SMALL = 13,
    TEXT_BODY = 15,
    TEXT_HEADING = 20,
    TEXT_LARGE = 28,
    TEXT_TITLE = 56,
    MARGIN = 14,
    PADDING = 14,
    GAP = 8,
    CONTROL_HEIGHT = 40,
    CORNER = 9,
};

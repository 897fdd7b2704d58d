/* The colours that identify seats. Always add a name or a shape, for colour-blind players. */
#pragma once

#include "client/window/render/math.h"

/* Returns 0xRRGGBB. The first few colours differ most, and none looks like grass. */
static inline uint32_t seat_hex(uint32_t seat) {
    static const uint32_t colours[16] = {0xF0643C, 0x2F86DB, 0xF5C232, 0x9B62D6, 0x1FB8AA, 0xF28DB8,
                                         0x34479C, 0xB52F45, 0x86D3F2, 0xF79A3E, 0x1F7A55, 0xCE45B0,
                                         0x8C5A36, 0xC4B2F0, 0xC5DE3F, 0x47525E};
    return colours[seat % 16];
}

static inline vec3s seat_colour(uint32_t seat) {
    return rgb(seat_hex(seat));
}

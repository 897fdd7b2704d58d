#include "client/window/views/arena/circuits.h"

#include "client/window/views/arena/decals.h"
#include "common/level/piece.h"

/* Each is a pen's path through pairs of digits: x from 0 to 4, then z from 0 to 6. A space lifts
 * the pen. */
static const char *const glyphs[MAX_DOORS] = {
    "002640 1232",
    "00063645443303 3342413000",
    "4536160501103041",
    "00062644422000",
    "46060040 0333",
    "460600 0333",
    "45361605011030414323",
    "0006 4046 0343",
    "1030 2026 1636",
    "4641301001",
    "0006 4602 1340",
    "060040",
    "0006224640",
    "00064046",
    "100105163645413010",
    "00063645443303",
    "100105163645413010 2240",
    "00063645443303 2340",
    "453616050413334241301001",
    "0646 2620",
    "060110304146",
    "062046",
    "0610243046",
    "0046 0640",
    "062346 2320",
    "06460040",
    "0516364544010040",
    "05163645443323 334241301001",
    "30360242",
    "4606043443413000",
    "36160501103041423303",
    "064610",
};

vec3s circuit_colour(uint32_t circuit) {
    static const uint32_t colours[] = {0x3F7FD9, 0xA45CC9, 0xE88A2A, 0x1FA5A0,
                                       0xDB5C9A, 0x8A9A2B, 0x8C5A36, 0x47529E};
    return rgb(colours[(circuit - 1) % COUNT_OF(colours)]);
}

static vec3s pen_at(const char *digits) {
    return v3(0.18 * (digits[0] - '2'), 0, 0.18 * (digits[1] - '3'));
}

Mesh circuit_badge_build(uint32_t circuit) {
    MeshBuilder model = {0};
    mat4s flat = glms_mat4_identity();
    decal_ring(&model, flat, 0, 0.88, CIRCLE_SIDES, rgb(0xFFFDF5));
    decal_ring(&model, flat, 0.88, 1, CIRCLE_SIDES, glms_vec3_scale(circuit_colour(circuit), 0.7F));
    for (const char *pen = glyphs[circuit - 1]; pen[2]; pen += pen[2] == ' ' ? 3 : 2)
        if (pen[2] != ' ')
            decal_line(&model, matrix_raise(flat, 2 * DECAL_GAP), pen_at(pen), pen_at(pen + 2),
                       0.24, rgb(0x23343F));
    return mesh_build(&model);
}

#include "client/window/views/base/confetti.h"

enum { PIECES = 90 };

Mesh confetti_build(void) {
    MeshBuilder model = {0};
    mesh_add_box(&model, matrix_ts(v3_splat(0), v3(0.1, 0.06, 0.006)), v3_splat(1));
    return mesh_build(&model);
}

void confetti_draw(const Mesh *piece, Bounds bounds, double seconds, DrawList *list) {
    static const uint32_t colours[] = {0xFFD34E, 0xFF7F6B, 0xFFFFFF, 0x6FD3E0};
    vec3s size = glms_vec3_sub(bounds.high, bounds.low);
    for (uint32_t i = 0; i < PIECES && !list->reduces_motion; i++) {
        double fallen = seconds * (0.22 + 0.14 * hash_random(i, 2)) - hash_random(i, 3);
        if (fallen < 0) continue;
        vec3s at = v3_offset(bounds.low, size.x * hash_random(i, 4) + 0.3 * sin(seconds * 2 + i),
                             size.y * (1 - fmod(fallen, 1)), size.z * hash_random(i, 5));
        vec3s spin = v3(seconds * 230 + i * 40, seconds * 170 + i * 70, i * 25);
        draw_list_add(
            list,
            (DrawItem){piece, matrix_trs(at, spin, v3_splat(smoothstep(0, 0.1, fmod(fallen, 1)))),
                       .glow = 0.4, .casts_no_shadow = true,
                       .tint = rgb(colours[i % COUNT_OF(colours)])});
    }
}

#include "client/window/views/parts/confetti.h"

enum { SCRAPS = 90 };

Mesh confetti_build(void) {
    Model model = {0};
    model_box(&model, placed(cube_of(0), v3(0.1, 0.06, 0.006)), cube_of(1));
    return mesh_from(&model);
}

void confetti_compose(const Mesh *scrap, Region region, double seconds_since_win, Stage *stage) {
    static const uint32_t colours[] = {0xFFD34E, 0xFF7F6B, 0xFFFFFF, 0x6FD3E0};
    double since = seconds_since_win;
    vec3s size = glms_vec3_sub(region.high, region.low);
    for (uint32_t i = 0; i < SCRAPS && !stage->is_calm; i++) {
        double fallen = since * (0.22 + 0.14 * scatter(i, 2)) - scatter(i, 3);
        if (fallen < 0) continue;
        vec3s at = moved(region.low, size.x * scatter(i, 4) + 0.3 * sin(since * 2 + i),
                         size.y * (1 - fmod(fallen, 1)), size.z * scatter(i, 5));
        vec3s spin = v3(since * 230 + i * 40, since * 170 + i * 70, i * 25);
        stage_add(stage, (Prop){scrap, posed(at, spin, cube_of(ease(0, 0.1, fmod(fallen, 1)))),
                                .glow = 0.4, .casts_no_shadow = true,
                                .tint = rgb(colours[i % COUNT_OF(colours)])});
    }
}

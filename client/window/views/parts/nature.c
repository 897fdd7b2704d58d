#include "client/window/views/parts/nature.h"

double variety_next(Variety *variety, double low, double high) {
    return low + (high - low) * scatter(variety->seed, variety->drawn++);
}

vec3s variety_turn(Variety *variety) {
    return v3(0, variety_next(variety, 0, 360), 0);
}

void nature_add_tree(Model *model, vec3s foot, Variety *variety) {
    double size = variety_next(variety, 0.8, 1.3);
    model_limb(model, moved(foot, 0, -0.3, 0), moved(foot, 0, 1.5 * size, 0), 0.2 * size,
               0.12 * size, rgb(0x7A5A3E));
    if (variety_next(variety, 0, 1) < 0.55) {
        vec3s green = blend(rgb(0x3A7455), rgb(0x548A58), variety_next(variety, 0, 1));
        for (int tier = 0; tier < 3; tier++) {
            double radius = (1.15 - 0.28 * tier) * size;
            model_cone(model,
                       posed(moved(foot, 0, (1.45 + 0.8 * tier) * size, 0), variety_turn(variety),
                             v3(radius, 0.75 * size, radius)),
                       0, green);
        }
        return;
    }
    double autumn = variety_next(variety, 0, 1);
    vec3s leaves = autumn > 0.8 ? rgb(0xD6A648) : blend(rgb(0x5C9650), rgb(0x8DB556), autumn);
    model_sphere(model,
                 posed(moved(foot, 0, 2.1 * size, 0), variety_turn(variety), cube_of(1.1 * size)),
                 leaves);
    model_sphere(model,
                 posed(moved(foot, 0.7 * size, 1.65 * size, -0.3), variety_turn(variety),
                       cube_of(0.66 * size)),
                 leaves);
}

vec3s grass_colour(vec3s at, double chance) {
    double meadow = 0.5 + 0.5 * sin(at.x * 0.31 + 2 * sin(at.z * 0.17)) * sin(at.z * 0.23 + 1);
    return blend(rgb(0x7FA95C), rgb(0xA3BE68), meadow * 0.72 + chance * 0.28);
}

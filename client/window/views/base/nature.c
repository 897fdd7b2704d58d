#include "client/window/views/base/nature.h"

double sequence_next(RandomSequence *sequence, double low, double high) {
    return low + (high - low) * hash_random(sequence->seed, sequence->drawn++);
}

vec3s sequence_rotation(RandomSequence *sequence) {
    return v3(0, sequence_next(sequence, 0, 360), 0);
}

void nature_add_tree(MeshBuilder *model, vec3s foot, RandomSequence *sequence) {
    double size = sequence_next(sequence, 0.8, 1.3);
    mesh_add_limb(model, v3_offset(foot, 0, -0.3, 0), v3_offset(foot, 0, 1.5 * size, 0), 0.2 * size,
                  0.12 * size, rgb(0x7A5A3E));
    if (sequence_next(sequence, 0, 1) < 0.55) {
        vec3s green = v3_lerp(rgb(0x3A7455), rgb(0x548A58), sequence_next(sequence, 0, 1));
        for (int tier = 0; tier < 3; tier++) {
            double radius = (1.15 - 0.28 * tier) * size;
            mesh_add_cone(model,
                          matrix_trs(v3_offset(foot, 0, (1.45 + 0.8 * tier) * size, 0),
                                     sequence_rotation(sequence), v3(radius, 0.75 * size, radius)),
                          0, green);
        }
        return;
    }
    double autumn = sequence_next(sequence, 0, 1);
    vec3s leaves = autumn > 0.8 ? rgb(0xD6A648) : v3_lerp(rgb(0x5C9650), rgb(0x8DB556), autumn);
    mesh_add_sphere(model,
                    matrix_trs(v3_offset(foot, 0, 2.1 * size, 0), sequence_rotation(sequence),
                               v3_splat(1.1 * size)),
                    leaves);
    mesh_add_sphere(model,
                    matrix_trs(v3_offset(foot, 0.7 * size, 1.65 * size, -0.3),
                               sequence_rotation(sequence), v3_splat(0.66 * size)),
                    leaves);
}

vec3s grass_colour(vec3s at, double chance) {
    double meadow = 0.5 + 0.5 * sin(at.x * 0.31 + 2 * sin(at.z * 0.17)) * sin(at.z * 0.23 + 1);
    return v3_lerp(rgb(0x7FA95C), rgb(0xA3BE68), meadow * 0.72 + chance * 0.28);
}

#include "client/window/views/arena/garden.h"

#include "client/window/views/arena/decals.h"
#include "client/window/views/base/lawn.h"
#include "client/window/views/base/nature.h"

enum { PLANTS = 40, SHADE_SIDES = 9 };

static void add_shade(MeshBuilder *model, vec3s foot, double radius) {
    decal_ring(model, glms_translate_make(v3_offset(foot, 0.3 * radius, 0.02, 0.45 * radius)), 0,
               radius, SHADE_SIDES, rgb(0x668F5A));
}

static void add_shrub(MeshBuilder *model, vec3s foot, RandomSequence *sequence) {
    static const uint32_t blossoms[] = {0xFFFBF0, 0xF2A9C4, 0xF5D56B};
    vec3s green = v3_lerp(rgb(0x4E8A52), rgb(0x7FAA52), sequence_next(sequence, 0, 1));
    vec3s blossom = rgb(blossoms[sequence->seed % COUNT_OF(blossoms)]);
    for (int i = 0; i < 2; i++) {
        double size = sequence_next(sequence, 0.4, 0.65) - 0.15 * i;
        mesh_add_sphere(model,
                        matrix_trs(v3_offset(foot, 0.5 * i, 0.4 * size, -0.25 * i),
                                   sequence_rotation(sequence), v3_splat(size)),
                        green);
    }
    for (int i = 0; i < 4; i++) {
        double x = sequence_next(sequence, -1.2, 1.2), z = sequence_next(sequence, -0.9, 0.9);
        decal_ring(model, glms_translate_make(v3_offset(foot, x, 0.06, z)), 0, 0.08, 5, blossom);
    }
}

Mesh garden_build(Bounds clearing) {
    MeshBuilder model = {.faceted = true};
    for (uint32_t i = 0; i < PLANTS; i++) {
        RandomSequence sequence = {500 + i, 0};
        double share = (i + sequence_next(&sequence, 0, 0.8)) / PLANTS;
        bool is_tree = i % 3 == 0 && sin(2 * PI * share) > -0.55;
        double out =
            is_tree ? sequence_next(&sequence, 3.5, 6.5) : sequence_next(&sequence, 1.8, 5);
        vec3s foot = lawn_around(clearing, share, out);
        if (is_tree) {
            nature_add_tree(&model, foot, &sequence);
            add_shade(&model, foot, 1.15);
        } else if (i % 3 == 1) {
            add_shrub(&model, foot, &sequence);
            add_shade(&model, v3_offset(foot, 0.1, 0, -0.15), 0.62);
        }
    }
    return mesh_build(&model);
}

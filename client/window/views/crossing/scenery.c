#include "client/window/views/crossing/scenery.h"

#include "client/window/views/base/nature.h"
#include "client/window/views/crossing/terrain.h"

enum { TREES = 150, ROCKS = 26, TUFTS = 170, REEDS = 14, MOUNTAINS = 15 };

static void add_woods(MeshBuilder *near, MeshBuilder *far, const Layout *layout) {
    for (uint32_t i = 0; i < TREES; i++) {
        RandomSequence sequence = {i, 0};
        double distance = pow((i + 1.0) / TREES, 1.35) * 85;
        double z = layout->depth + 4.5 + distance,
               inland = sequence_next(&sequence, 2.5, layout->reach + 4 + z * 0.7);
        nature_add_tree(z < layout->reach * 1.6 ? near : far,
                        terrain_point(layout, i % 2 ? 1 : -1, inland, z), &sequence);
    }
}

static void add_mountains(MeshBuilder *model) {
    for (uint32_t i = 0; i < MOUNTAINS; i++) {
        RandomSequence sequence = {1000 + i, 0};
        double height = sequence_next(&sequence, 9, 15),
               radius = height * sequence_next(&sequence, 2.6, 3.4);
        vec3s foot = v3((i - (MOUNTAINS - 1) / 2.0) * 31 + sequence_next(&sequence, -8, 8),
                        height - 4, sequence_next(&sequence, 165, 215));
        vec3s turn = sequence_rotation(&sequence);
        mesh_add_cone(model, matrix_trs(foot, turn, v3(radius, height, radius)), 0, rgb(0x5F7F86));
        if (height > 12)
            mesh_add_cone(model,
                          matrix_trs(v3_offset(foot, 0, height * 0.77, 0), turn,
                                     v3(radius * 0.25, height * 0.245, radius * 0.25)),
                          0, rgb(0xFFFFFF));
    }
}

/* Somewhere along the river, but not where the boat docks. */
static double beside_the_docks(const Layout *layout, RandomSequence *sequence) {
    double z = sequence_next(sequence, -6, 16);
    return z + copysign(layout->hull.z + 1.6, z);
}

static void add_shore(MeshBuilder *model, const Layout *layout) {
    for (uint32_t i = 0; i < ROCKS + REEDS; i++) {
        RandomSequence sequence = {2000 + i, 0};
        double z = beside_the_docks(layout, &sequence), size = sequence_next(&sequence, 0.14, 0.42);
        vec3s at = terrain_point(layout, i % 2 ? 1 : -1, sequence_next(&sequence, -0.15, 0.4), z);
        at.y = 0.08F;
        if (i < ROCKS)
            mesh_add_sphere(
                model,
                matrix_trs(at, sequence_rotation(&sequence), v3(size * 1.3, size * 0.8, size)),
                v3_lerp(rgb(0x8F9492), rgb(0xB9B7AA), size * 2));
        for (int stem = 0; i >= ROCKS && stem < 5; stem++) {
            double lean = sequence_next(&sequence, -0.25, 0.25),
                   height = sequence_next(&sequence, 0.6, 1.05);
            vec3s tip = v3_offset(at, lean * 1.6, height, 0);
            mesh_add_limb(model, v3_offset(at, lean * 0.6, -0.2, 0), tip, 0.035, 0.012,
                          rgb(0x5E8F48));
            if (stem % 2)
                mesh_add_limb(model, v3_lerp(at, tip, 0.8), tip, 0.045, 0.04, rgb(0x6E4A30));
        }
    }
}

static void add_meadow(MeshBuilder *model, const Layout *layout) {
    static const uint32_t petals[] = {0xFFFFFF, 0xF5D25A, 0xE9A6B8};
    for (uint32_t i = 0; i < TUFTS; i++) {
        RandomSequence sequence = {3000 + i, 0};
        double z = sequence_next(&sequence, -7 - layout->depth, 8 + layout->depth);
        vec3s at =
            terrain_point(layout, i % 2 ? 1 : -1, sequence_next(&sequence, 1.1, layout->reach), z);
        for (int blade = -1; blade <= 1; blade++)
            mesh_add_facet(model, v3_offset(at, blade * 0.06 - 0.035, 0, 0),
                           v3_offset(at, blade * 0.06 + 0.035, 0, 0),
                           v3_offset(at, blade * 0.13, blade ? 0.16 : 0.22, 0.06), v3(0, 0, -1),
                           rgb(0x6A9A4C));
        if (i % 5 < 2 && fabs(z) > layout->depth + 0.8)
            mesh_add_cone(
                model,
                matrix_trs(v3_offset(at, 0, 0.22, 0), v3(-35, 0, 0), v3(0.075, 0.015, 0.075)), 0.5,
                rgb(petals[i % 3]));
    }
}

/* Reaches out along -X from its place. */
static void add_jetty(MeshBuilder *model, mat4s place) {
    for (int plank = 0; plank < 5; plank++)
        mesh_add_box(model,
                     glms_mat4_mul(place, matrix_ts(v3(0.86 - plank * 0.31, BANK_HEIGHT, 0),
                                                    v3(0.14, 0.04, 0.62))),
                     rgb(plank % 2 ? 0xBE9565 : 0xB0865A));
    for (int side = -1; side <= 1; side += 2)
        mesh_add_cone(
            model,
            glms_mat4_mul(place, matrix_ts(v3(-0.4, 0.2, side * 0.66), v3(0.085, 0.52, 0.085))), 1,
            rgb(0x7A5A3E));
}

static void add_flag(MeshBuilder *model, const Layout *layout) {
    vec3s foot = terrain_point(layout, -1, 1.0, layout->depth + 2),
          top = v3_offset(foot, 0, 2.9, 0);
    mesh_add_limb(model, foot, top, 0.05, 0.04, rgb(0xF0EAD8));
    mesh_add_sphere(model, matrix_ts(top, v3_splat(0.1)), rgb(0xE9A823));
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 3; row++)
            mesh_add_box(model,
                         matrix_ts(v3_offset(top, -0.17 - column * 0.26,
                                             -0.28 - row * 0.26 + 0.03 * sin(column * 1.6), 0),
                                   v3(0.13, 0.13, 0.01)),
                         rgb((column + row) % 2 ? 0xFFFFFF : 0x2B3A44));
}

Scenery scenery_build(const Layout *layout) {
    MeshBuilder near = {.faceted = true}, land = {.faceted = true}, water = {0};
    add_woods(&near, &land, layout);
    add_meadow(&land, layout);
    terrain_add_land(&land, layout);
    add_mountains(&land);
    add_shore(&near, layout);
    add_flag(&near, layout);
    for (int side = -1; side <= 1 && !layout->is_bridge; side += 2)
        add_jetty(&near, matrix_trs(v3(side * layout->half_river, 0, 0),
                                    v3(0, side < 0 ? 180 : 0, 0), v3_splat(1)));
    if (layout->island_radii.x > 0)
        add_jetty(&near, matrix_trs(v3(0, 0, layout->hull.z + 0.6), v3(0, -90, 0), v3_splat(1)));
    terrain_add_water(&water, layout);
    return (Scenery){mesh_build(&near), mesh_build(&land), mesh_build(&water)};
}

void scenery_free(Scenery *scenery) {
    mesh_free(&scenery->near);
    mesh_free(&scenery->land);
    mesh_free(&scenery->water);
}

#include "client/window/views/crossing/scenery.h"

#include "client/window/views/base/nature.h"

enum { LAND_ROWS = 56, CROWD_ROWS = 12, LAND_COLUMNS = 34, WATER_COLUMNS = 24, ISLAND_SIDES = 28 };

/* The profile of the beach, as pairs of distance inland and height. */
static const double shore[][2] = {
    {-1.2, -0.7}, {0.0, 0.0}, {0.34, 0.15}, {0.62, 0.36}, {0.9, BANK_HEIGHT}};

enum { SHORE_STEPS = COUNT_OF(shore) };

static double river_middle(double z) {
    return 9 * sin((z - 12) * 0.052) * smoothstep(12, 34, z);
}

static double half_river_at(const Layout *layout, double side, double z) {
    double bays = sin(z * 0.55 + side) * 0.5 + sin(z * 0.23 + 2 * side) * 0.7 + 0.5;
    return layout->half_river + bays * 0.6 * smoothstep(1.2, 5, fabs(z));
}

/* `side` is 1 for the near bank and -1 for the far bank. `inland` is measured from the water. */
static vec3s terrain_point(const Layout *layout, double side, double inland, double z) {
    double x = river_middle(z) + side * (half_river_at(layout, side, z) + inland);
    /* The ground is level where the figures stand, and in front of them. */
    double away = fmax(z - layout->depth - 4, fabs(x) - layout->reach - 4);
    double hills = 1.1 + 0.6 * sin(x * 0.19 + z * 0.07 + 1) + 0.5 * sin(z * 0.16 - x * 0.05);
    double rise = smoothstep(0, 26, away) * smoothstep(1, 20, inland) * smoothstep(-6, 10, z);
    return v3(x, BANK_HEIGHT + hills * rise * 2.6, z);
}

/* Grid lines are close together where the game is played, and wider apart towards the horizon. */
static double spread(double steps) {
    return steps * (1.05 + 0.0021 * steps * steps);
}

static double row_z(int row) {
    return spread(row - 15);
}

/* A high camera sees more of the ground in front, so extra rows are added there. */
static int first_row(const Layout *layout) {
    return layout->is_crowd || layout->island_radii.x > 0 ? -CROWD_ROWS : 0;
}

static vec3s land_corner(const Layout *layout, double side, int column, int row) {
    if (column < SHORE_STEPS) {
        vec3s corner = terrain_point(layout, side, shore[column][0], row_z(row));
        corner.y = (float)shore[column][1];
        return corner;
    }
    uint32_t seed = (uint32_t)(column * 2 + (side > 0));
    double inland =
        spread((column - SHORE_STEPS + 1 + 0.6 * (hash_random(seed, (uint32_t)row) - 0.5)) * 1.3);
    double z = spread(row - 15 + 0.6 * (hash_random(seed + 100, (uint32_t)row) - 0.5));
    return terrain_point(layout, side, shore[SHORE_STEPS - 1][0] + inland, z);
}

static vec3s ground_colour(int step, vec3s at, double chance) {
    static const uint32_t beach[] = {0xB8A67A, 0xE3D2A2, 0xC9B784};
    if (step < (int)COUNT_OF(beach)) return v3_lerp(rgb(beach[step]), rgb(0xB09C70), chance * 0.22);
    return grass_colour(at, chance);
}

static void add_ground(MeshBuilder *model, const vec3s *corners, int step, uint32_t seed) {
    for (uint32_t half = 0; half < 2; half++)
        mesh_add_facet(model, corners[half], corners[half + 1], corners[half + 2], v3(0, 1, 0),
                       ground_colour(step, corners[half], hash_random(seed, half)));
}

static void add_bank(MeshBuilder *model, const Layout *layout, double side) {
    for (int row = first_row(layout); row < LAND_ROWS; row++) {
        for (int column = 0; column < LAND_COLUMNS; column++) {
            vec3s corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = land_corner(layout, side, column + i % 2, row + i / 2);
            add_ground(model, corners, column, (uint32_t)(row * 200 + column * 2 + (side > 0)));
        }
    }
}

/* The island is squarer than an ellipse, so that the corner spots lie on it. */
static double island_distance(const Layout *layout, vec3s at) {
    double x = at.x / layout->island_radii.x,
           z = (at.z - layout->island_middle.z) / layout->island_radii.z;
    return sqrt(sqrt(x * x * x * x + z * z * z * z));
}

static vec3s island_corner(const Layout *layout, int step, int side) {
    if (step == SHORE_STEPS) return v3_offset(layout->island_middle, 0, BANK_HEIGHT, 0);
    double angle = 2 * PI * side / ISLAND_SIDES, c = cos(angle), s = sin(angle);
    double squared = 1 / sqrt(sqrt(c * c * c * c + s * s * s * s)), inland = shore[step][0];
    return v3_offset(layout->island_middle, c * squared * (layout->island_radii.x - inland),
                     shore[step][1], s * squared * (layout->island_radii.z - inland));
}

static void add_land(MeshBuilder *model, const Layout *layout) {
    add_bank(model, layout, 1);
    add_bank(model, layout, -1);
    for (int side = 0; layout->island_radii.x > 0 && side < ISLAND_SIDES; side++) {
        for (int step = 0; step < SHORE_STEPS; step++) {
            vec3s corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = island_corner(layout, step + i % 2, side + i / 2);
            add_ground(model, corners, step, (uint32_t)(side * 10 + step));
        }
    }
}

static Vertex water_corner(const Layout *layout, int column, int half_row) {
    /* Water rows are half as deep as land rows, so the two meet exactly along the shore. */
    vec3s edges[2];
    for (int i = 0; i < 2; i++)
        edges[i] =
            v3_lerp(terrain_point(layout, i ? 1 : -1, 0.1, row_z((int)floor(half_row / 2.0))),
                    terrain_point(layout, i ? 1 : -1, 0.1, row_z((int)ceil(half_row / 2.0))), 0.5);
    vec3s at = v3_lerp(edges[0], edges[1], (double)column / WATER_COLUMNS);
    at.y = 0;
    double offshore = fminf(at.x - edges[0].x, edges[1].x - at.x) - 0.1;
    if (layout->island_radii.x > 0)
        offshore = fmin(offshore, (island_distance(layout, at) - 1) * layout->island_radii.z);
    return (Vertex){at, v3(0, 1, 0), v3(fmin(offshore / 2.8, 1), 0, 0)};
}

static void add_water(MeshBuilder *model, const Layout *layout) {
    for (int row = 2 * first_row(layout); row < 2 * LAND_ROWS; row++) {
        for (int column = 0; column < WATER_COLUMNS; column++) {
            Vertex corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = water_corner(layout, column + i % 2, row + i / 2);
            mesh_add_triangle(model, corners[0], corners[1], corners[2]);
            mesh_add_triangle(model, corners[1], corners[2], corners[3]);
        }
    }
}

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

/* Returns a random z along the river that is clear of the docks. */
static double random_shore_z(const Layout *layout, RandomSequence *sequence) {
    double z = sequence_next(sequence, -6, 16);
    return z + copysign(layout->hull.z + 1.6, z);
}

static void add_shore(MeshBuilder *model, const Layout *layout) {
    for (uint32_t i = 0; i < ROCKS + REEDS; i++) {
        RandomSequence sequence = {2000 + i, 0};
        double z = random_shore_z(layout, &sequence), size = sequence_next(&sequence, 0.14, 0.42);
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

/* The jetty extends along -X from `place`. */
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
    add_land(&land, layout);
    add_mountains(&land);
    add_shore(&near, layout);
    add_flag(&near, layout);
    for (int side = -1; side <= 1 && !layout->is_bridge; side += 2)
        add_jetty(&near, matrix_trs(v3(side * layout->half_river, 0, 0),
                                    v3(0, side < 0 ? 180 : 0, 0), v3_splat(1)));
    if (layout->island_radii.x > 0)
        add_jetty(&near, matrix_trs(v3(0, 0, layout->hull.z + 0.6), v3(0, -90, 0), v3_splat(1)));
    add_water(&water, layout);
    return (Scenery){mesh_build(&near), mesh_build(&land), mesh_build(&water)};
}

void scenery_free(Scenery *scenery) {
    mesh_free(&scenery->near);
    mesh_free(&scenery->land);
    mesh_free(&scenery->water);
}

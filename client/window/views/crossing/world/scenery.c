#include "client/window/views/crossing/world/scenery.h"

#include "client/window/views/base/nature.h"

/* Rows run across the river, and there are this many on each side of the docks. */
enum { HALF_ROWS = 34, LAND_COLUMNS = 30, WATER_COLUMNS = 20, ISLAND_SIDES = 28 };

/* The profile of the beach, as pairs of distance inland and height. */
static const double shore[][2] = {
    {-1.2, -0.7}, {0.0, 0.0}, {0.34, 0.15}, {0.62, 0.36}, {0.9, BANK_HEIGHT}};

enum { SHORE_STEPS = COUNT_OF(shore) };

/* Returns how far along the river the game is played, either way from the middle. */
static double play_length(const Layout *layout) {
    return fmax(-layout_to_river(layout, layout->ground.low).along,
                layout_to_river(layout, layout->ground.high).along);
}

static double river_middle(const Layout *layout, double along) {
    double beyond = along - play_length(layout) - 10;
    return 9 * sin(beyond * 0.052) * smoothstep(0, 22, beyond);
}

/* The shore only ripples where the figures stand, and has bays further off. */
static double half_river_at(const Layout *layout, double side, double along) {
    double bays = sin(along * 0.55 + side) * 0.5 + sin(along * 0.23 + 2 * side) * 0.7 + 0.5;
    double ripples = 0.16 * sin(along * 0.9 + 2 * side) * smoothstep(0.5, 2.5, fabs(along));
    return layout->half_river + ripples +
           bays * 0.6 * smoothstep(0, 4, fabs(along) - play_length(layout));
}

/* `side` is 1 for the near bank and -1 for the far bank. `inland` is measured from the water. */
static vec3s terrain_point(const Layout *layout, double side, double inland, double along) {
    double across =
        river_middle(layout, along) + side * (half_river_at(layout, side, along) + inland);
    vec3s at = layout_from_river(layout, (RiverPoint){across, along}, BANK_HEIGHT);
    /* The ground is level where the figures stand, and in front of them. */
    double away =
        fmax(at.z - layout->ground.high.z, fabs((double)at.x) - layout->ground.high.x) - 4;
    double hills =
        1.1 + 0.6 * sin(at.x * 0.19 + at.z * 0.07 + 1) + 0.5 * sin(at.z * 0.16 - at.x * 0.05);
    double rise = smoothstep(0, 26, away) * smoothstep(1, 20, inland) * smoothstep(-6, 10, at.z);
    return v3_offset(at, 0, hills * rise * 2.6, 0);
}

/* Finds the ground at an x and z. Returns false if it is less than `margin` from the water. */
static bool ground_at(const Layout *layout, double x, double z, double margin, vec3s *at) {
    RiverPoint point = layout_to_river(layout, v3(x, 0, z));
    double across = point.across - river_middle(layout, point.along), side = copysign(1, across);
    double inland = fabs(across) - half_river_at(layout, side, point.along);
    *at = terrain_point(layout, side, inland, point.along);
    return inland >= margin;
}

/* Grid lines are close together where the game is played. The last lie beyond the camera's far
 * plane, so that the land has no edge in a window of any shape. */
static double spread(double steps) {
    return steps * (1.05 + 0.0021 * steps * steps + 18 * pow(steps / HALF_ROWS, 24));
}

static vec3s land_corner(const Layout *layout, double side, int column, int row) {
    if (column < SHORE_STEPS) {
        vec3s corner = terrain_point(layout, side, shore[column][0], spread(row));
        corner.y = (float)shore[column][1];
        return corner;
    }
    uint32_t seed = (uint32_t)(column * 2 + (side > 0));
    double steps = column - SHORE_STEPS + 1 + 0.6 * (hash_random(seed, (uint32_t)row) - 0.5);
    double inland = spread(steps * HALF_ROWS / (LAND_COLUMNS - SHORE_STEPS + 0.5));
    double along = spread(row + 0.6 * (hash_random(seed + 100, (uint32_t)row) - 0.5));
    return terrain_point(layout, side, shore[SHORE_STEPS - 1][0] + inland, along);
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
    for (int row = -HALF_ROWS; row < HALF_ROWS; row++) {
        for (int column = 0; column < LAND_COLUMNS; column++) {
            vec3s corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = land_corner(layout, side, column + i % 2, row + i / 2);
            add_ground(model, corners, column, (uint32_t)(row * 200 + column * 2 + (side > 0)));
        }
    }
}

/* Returns about how far a point is from the island's shore. The island is squarer than an ellipse,
 * so that the corner spots lie on it. */
static double island_distance(const Layout *layout, vec3s at) {
    vec3s radii = layout->island_radii, middle = layout->landings[LANDING_ISLAND].middle;
    if (radii.x == 0) return INFINITY;
    double x = (at.x - middle.x) / radii.x, z = (at.z - middle.z) / radii.z;
    return (pow(pow(x, 6) + pow(z, 6), 1.0 / 6) - 1) * fminf(radii.x, radii.z);
}

static vec3s island_corner(const Layout *layout, int step, int side) {
    vec3s radii = layout->island_radii, middle = layout->landings[LANDING_ISLAND].middle;
    if (step == SHORE_STEPS) return middle;
    double angle = 2 * PI * side / ISLAND_SIDES, c = cos(angle), s = sin(angle);
    double squared = pow(pow(c, 6) + pow(s, 6), -1.0 / 6), inland = shore[step][0];
    return v3(middle.x + c * squared * (radii.x - inland), shore[step][1],
              middle.z + s * squared * (radii.z - inland));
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
            v3_lerp(terrain_point(layout, i ? 1 : -1, 0.1, spread(floor(half_row / 2.0))),
                    terrain_point(layout, i ? 1 : -1, 0.1, spread(ceil(half_row / 2.0))), 0.5);
    double share = (double)column / WATER_COLUMNS;
    vec3s at = v3_lerp(edges[0], edges[1], share);
    at.y = 0;
    double offshore = fmin(share, 1 - share) * glms_vec3_distance(edges[0], edges[1]) - 0.1;
    offshore = fmin(offshore, island_distance(layout, at));
    return (Vertex){at, v3(0, 1, 0), v3(fmin(offshore / 2.8, 1), layout->is_upright, 0)};
}

static void add_water(MeshBuilder *model, const Layout *layout) {
    for (int row = -2 * HALF_ROWS; row < 2 * HALF_ROWS; row++) {
        for (int column = 0; column < WATER_COLUMNS; column++) {
            Vertex corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = water_corner(layout, column + i % 2, row + i / 2);
            mesh_add_quad(model, corners);
        }
    }
}

enum { TREES = 150, SIDE_TREES = 24, BUSHES = 22, ROCKS = 26, REEDS = 14, LILIES = 14 };
enum { TUFTS = 220, MOUNTAINS = 23 };

/* The woods stand behind the game and well to its sides, so they never hide a figure. */
static void add_woods(MeshBuilder *near, MeshBuilder *far, const Layout *layout) {
    double reach = layout->ground.high.x, back = layout->ground.high.z;
    for (uint32_t i = 0; i < TREES + SIDE_TREES; i++) {
        RandomSequence sequence = {i, 0};
        double side = i % 2 ? 1 : -1, x, z;
        if (i >= TREES) {
            z = sequence_next(&sequence, layout->ground.low.z, back + 4);
            x = side * (reach + sequence_next(&sequence, 3.5, 26));
        } else if (layout->is_upright) {
            double distance = pow((i + 1.0) / TREES, 1.5) * 40;
            z = back + 3.6 + distance;
            x = side * sequence_next(&sequence, 0, reach + 5 + distance * 0.5);
        } else {
            z = back + 4.5 + pow((i + 1.0) / TREES, 1.35) * 85;
            x = side * (layout->half_river + sequence_next(&sequence, 2.5, reach + 4 + z * 0.7));
        }
        vec3s at;
        if (ground_at(layout, x, z, 2, &at))
            nature_add_tree(z < back + 14 && fabs(x) < reach + 9 ? near : far, at, &sequence);
    }
}

/* Bushes fill the ground in front of the game, and the gap before the woods. */
static void add_bushes(MeshBuilder *model, const Layout *layout) {
    for (uint32_t i = 0; i < BUSHES; i++) {
        RandomSequence sequence = {4000 + i, 0};
        double x = (layout->ground.high.x + 3) * sequence_next(&sequence, -1, 1);
        double z = i % 2 ? layout->ground.low.z - sequence_next(&sequence, 3, 9)
                         : layout->ground.high.z + sequence_next(&sequence, 2.4, 4.5);
        double size = sequence_next(&sequence, 0.32, 0.55);
        vec3s at, green = v3_lerp(rgb(0x5C9650), rgb(0x86B056), sequence_next(&sequence, 0, 1));
        if (!ground_at(layout, x, z, 1.6, &at)) continue;
        for (int lump = -1; lump <= 1; lump++)
            mesh_add_sphere(model,
                            matrix_trs(v3_offset(at, lump * size * 0.8, size * 0.4, 0),
                                       sequence_rotation(&sequence),
                                       v3_splat(size * (lump ? 0.7 : 1))),
                            green);
    }
}

static void add_mountains(MeshBuilder *model) {
    for (uint32_t i = 0; i < MOUNTAINS; i++) {
        RandomSequence sequence = {1000 + i, 0};
        double height = sequence_next(&sequence, 9, 15),
               radius = height * sequence_next(&sequence, 2.6, 3.4);
        double bearing = (i - (MOUNTAINS - 1) / 2.0 + sequence_next(&sequence, -0.25, 0.25)) * 0.15;
        double distance = sequence_next(&sequence, 165, 215);
        vec3s foot = v3(distance * sin(bearing), height - 4, distance * cos(bearing));
        vec3s turn = sequence_rotation(&sequence);
        mesh_add_cone(model, matrix_trs(foot, turn, v3(radius, height, radius)), 0, rgb(0x5F7F86));
        if (height > 12)
            mesh_add_cone(model,
                          matrix_trs(v3_offset(foot, 0, height * 0.77, 0), turn,
                                     v3(radius * 0.25, height * 0.245, radius * 0.25)),
                          0, rgb(0xFFFFFF));
    }
}

/* Returns a random place at one shore that is clear of its dock. */
static vec3s random_shore(const Layout *layout, double side, double inland,
                          RandomSequence *sequence) {
    vec3s dock = layout->docks[side > 0 ? LANDING_NEAR : LANDING_FAR];
    double offset =
        sequence_next(sequence, layout->is_upright ? -9 : -6, layout->is_upright ? 9 : 16);
    double clearance =
        layout_to_river(layout, layout->hull).along + (layout->is_upright ? 0.7 : 1.6);
    return terrain_point(layout, side, inland,
                         layout_to_river(layout, dock).along + offset +
                             copysign(clearance, offset));
}

static void add_lilies(MeshBuilder *model, const Layout *layout) {
    for (uint32_t i = 0; i < LILIES; i++) {
        RandomSequence sequence = {5000 + i, 0};
        double inland = -sequence_next(&sequence, 0.6, 1.1);
        vec3s at = random_shore(layout, i % 2 ? 1 : -1, inland, &sequence);
        at.y = 0.02F;
        double size = sequence_next(&sequence, 0.2, 0.32);
        if (island_distance(layout, at) < 0.5) continue;
        mesh_add_cone(model, matrix_trs(at, sequence_rotation(&sequence), v3(size, 0.01, size)), 1,
                      rgb(0x5FA35A));
        if (i % 3 == 0)
            mesh_add_sphere(model, matrix_ts(v3_offset(at, 0, 0.05, 0), v3(0.1, 0.07, 0.1)),
                            rgb(0xF7C6D4));
    }
}

static void add_shore(MeshBuilder *model, const Layout *layout) {
    for (uint32_t i = 0; i < ROCKS + REEDS; i++) {
        RandomSequence sequence = {2000 + i, 0};
        double inland = sequence_next(&sequence, -0.15, 0.4);
        vec3s at = random_shore(layout, i % 2 ? 1 : -1, inland, &sequence);
        double size = sequence_next(&sequence, 0.14, 0.42);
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
        double z = sequence_next(&sequence, layout->ground.low.z - 7, layout->ground.high.z + 8);
        double x = (layout->ground.high.x + 3) * sequence_next(&sequence, -1, 1);
        vec3s at;
        if (!ground_at(layout, x, z, 1.1, &at)) continue;
        for (int blade = -1; blade <= 1; blade++)
            mesh_add_facet(model, v3_offset(at, blade * 0.06 - 0.035, 0, 0),
                           v3_offset(at, blade * 0.06 + 0.035, 0, 0),
                           v3_offset(at, blade * 0.13, blade ? 0.16 : 0.22, 0.06), v3(0, 0, -1),
                           rgb(0x6A9A4C));
        if (i % 5 < 2)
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

static void add_jetties(MeshBuilder *model, const Layout *layout) {
    double turn = layout->is_upright ? 90 : 0;
    for (int side = -1; side <= 1 && !layout->is_bridge; side += 2) {
        RiverPoint at = layout_to_river(layout, layout->docks[LANDING_ISLAND - side]);
        at.across = side * layout->half_river;
        add_jetty(model, matrix_trs(layout_from_river(layout, at, 0),
                                    v3(0, turn + (side < 0 ? 180 : 0), 0), v3_splat(1)));
    }
    if (layout->island_radii.x == 0) return;
    RiverPoint at = layout_to_river(layout, layout->landings[LANDING_ISLAND].middle);
    at.along -=
        layout_to_river(layout, layout->island_radii).along + (layout->is_upright ? 0 : 0.3);
    add_jetty(model,
              matrix_trs(layout_from_river(layout, at, 0), v3(0, turn - 90, 0), v3_splat(1)));
}

/* A flag stands behind the landing's figures. */
static vec3s flag_foot(const Layout *layout, uint32_t landing) {
    const Grid *grid = &layout->landings[landing];
    Bounds ground = layout->ground;
    if (landing == LANDING_ISLAND)
        return v3_offset(glms_vec3_add(grid->middle, grid->half), 0.8, 0, 0.8);
    if (!layout->is_upright)
        return terrain_point(layout, landing == LANDING_FAR ? -1 : 1, 1.0, ground.high.z + 2);
    return landing == LANDING_FAR
               ? v3(ground.high.x - 0.3, BANK_HEIGHT, ground.high.z + 0.9)
               : v3(ground.high.x * 0.82 - 0.1, BANK_HEIGHT, -layout->half_river - 2);
}

static void add_flag(MeshBuilder *model, const Layout *layout, uint32_t landing) {
    vec3s foot = flag_foot(layout, landing);
    vec3s top = v3_offset(foot, 0, layout->is_upright ? 2.1 : 2.9, 0);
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
    add_bushes(&near, layout);
    add_meadow(&land, layout);
    add_lilies(&land, layout);
    add_land(&land, layout);
    add_mountains(&land);
    add_shore(&near, layout);
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++)
        if (place_in(layout->goals, landing)) add_flag(&near, layout, landing);
    add_jetties(&near, layout);
    add_water(&water, layout);
    return (Scenery){mesh_build(&near), mesh_build(&land), mesh_build(&water)};
}

void scenery_free(Scenery *scenery) {
    mesh_free(&scenery->near);
    mesh_free(&scenery->land);
    mesh_free(&scenery->water);
}

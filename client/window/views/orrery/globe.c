#include "client/window/views/orrery/globe.h"

#include "common/math/hash.h"

#include <stdlib.h>

typedef struct {
    vec3s colour;
    double height; /* in radii; it only affects the normals */
} TerrainSample;

/* The colour and height of a body's surface, generated from its keys in the scene file. */

/* Returns smooth value noise from -1 to 1. */
static double noise(vec3s at, uint32_t seed) {
    vec3s cell = v3(floorf(at.x), floorf(at.y), floorf(at.z));
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        double weight = 1;
        uint32_t key = 0;
        for (int axis = 0; axis < 3; axis++) {
            int side = corner >> axis & 1;
            double fraction = smoothstep(0, 1, at.raw[axis] - cell.raw[axis]);
            weight *= side ? fraction : 1 - fraction;
            key = key * 1021 + (uint32_t)((int)cell.raw[axis] + side);
        }
        sum += weight * hash_random(key, seed);
    }
    return 2 * sum - 1;
}

/* Sums octaves of noise. Each octave is rotated, so that the grid does not show. */
static double fractal_noise(const Terrain *terrain, vec3s at, double frequency, int layers) {
    double sum = 0, strength = 1;
    uint32_t seed = terrain->seed + (uint32_t)(frequency * 100);
    at = glms_vec3_scale(at, (float)frequency);
    for (int layer = 0; layer < layers; layer++) {
        at = v3(0.8 * at.y + 0.6 * at.z, -0.8 * at.x + 0.36 * at.y - 0.48 * at.z,
                -0.6 * at.x - 0.48 * at.y + 0.64 * at.z);
        sum += strength * noise(v3_offset(at, 0.37, 0.61, 0.19), seed + (uint32_t)layer);
        at = glms_vec3_scale(at, 2.1F);
        strength *= 0.52;
    }
    return sum;
}

static vec3s shaded(vec3s colour, double change) {
    return glms_vec3_scale(colour, (float)(1 + change));
}

/* Distorts a point so that noise is stretched from east to west, and swirled. */
static vec3s swirl(const Terrain *terrain, vec3s at, double amount) {
    return v3(at.x, at.y * 2.4 + amount * fractal_noise(terrain, at, 2.3, 3), at.z);
}

static vec3s with_ice(const Terrain *terrain, vec3s at, vec3s colour, double latitude) {
    double reach = fabsf(at.y) + 0.04 * fractal_noise(terrain, at, 5, 3);
    return v3_lerp(colour, rgb(0xF4F6F8), smoothstep(latitude, latitude + 0.015, reach));
}

static TerrainSample cratered(const Terrain *terrain, vec3s at) {
    double plain = smoothstep(0.05, 0.45, fractal_noise(terrain, at, 1.7, 5)), brightness = 0,
           height = 0;
    for (const Crater *crater = terrain->craters; crater < terrain->craters + CRATERS; crater++) {
        double out = glms_vec3_distance(at, crater->centre) / crater->radius;
        if (out > 1.6) continue;
        double bowl = 1 - smoothstep(0.5, 1, out),
               rim = smoothstep(0.6, 1, out) * (1 - smoothstep(1, 1.6, out));
        height += crater->radius * (0.05 * rim - 0.13 * bowl);
        brightness += 0.1 * rim - 0.13 * bowl;
    }
    double grain = fractal_noise(terrain, at, 11, 3);
    return (TerrainSample){
        shaded(v3_lerp(terrain->colour, terrain->markings, plain), brightness + 0.05 * grain),
        height + 0.003 * grain};
}

static TerrainSample continental(const Terrain *terrain, vec3s at) {
    double altitude = fractal_noise(terrain, at, 1.6, 6) - 0.14,
           land_share = smoothstep(-0.015, 0.015, altitude);
    double dryness = fractal_noise(terrain, at, 2.9, 4) + 0.5 - 2.2 * fabs(fabsf(at.y) - 0.35);
    vec3s shallows = v3_lerp(terrain->colour, rgb(0x59C2CF), 0.45);
    vec3s sea = v3_lerp(terrain->colour, shallows, smoothstep(-0.2, 0.02, altitude));
    vec3s land = v3_lerp(shaded(terrain->markings, 0.14 * fractal_noise(terrain, at, 9, 3)),
                         rgb(0xD2B980), smoothstep(0.2, 0.75, dryness));
    vec3s ground = with_ice(terrain, at, v3_lerp(sea, land, land_share), 0.92);
    double cloud = smoothstep(0.22, 0.85, fractal_noise(terrain, swirl(terrain, at, 0.5), 2.6, 5));
    return (TerrainSample){v3_lerp(ground, v3_splat(1), 0.9 * cloud),
                           0.03 * fmax(altitude, 0) * (1 - cloud)};
}

static TerrainSample desert(const Terrain *terrain, vec3s at) {
    double dark = smoothstep(0, 0.6, fractal_noise(terrain, v3(at.x, at.y * 1.6, at.z), 1.9, 6));
    double relief = fractal_noise(terrain, at, 5.5, 4);
    vec3s ground = shaded(v3_lerp(terrain->colour, terrain->markings, 0.85 * dark), 0.07 * relief);
    return (TerrainSample){with_ice(terrain, at, ground, 0.945), 0.012 * relief};
}

static TerrainSample cloudy(const Terrain *terrain, vec3s at) {
    double depth = fractal_noise(terrain, swirl(terrain, at, 0.9), 1.4, 4);
    return (TerrainSample){
        v3_lerp(terrain->colour, terrain->markings, smoothstep(-0.7, 0.9, depth)), 0};
}

static TerrainSample banded(const Terrain *terrain, vec3s at) {
    vec3s from_storm = glms_vec3_sub(at, v3(0, -0.37, -0.929));
    from_storm.y *= 1.8F;
    double out = glms_vec3_norm(from_storm) / 0.22;
    /* The bands bend around the storm. */
    double latitude = at.y + 0.022 * fractal_noise(terrain, v3(at.x, at.y * 2, at.z), 6, 3) -
                      0.35 * from_storm.y * (1 - smoothstep(0.7, 2.2, out));
    double belt = 0.55 * sin(latitude * 15 + terrain->seed % 7) +
                  0.6 * fractal_noise(terrain, v3(0, latitude, 0), 11, 3);
    vec3s colour = v3_lerp(terrain->colour, terrain->markings, smoothstep(-0.6, 0.9, belt));
    colour = v3_lerp(colour, shaded(v3_lerp(terrain->colour, terrain->markings, 0.6), -0.15),
                     smoothstep(0.7, 1, fabsf(at.y)));
    vec3s storm =
        v3_lerp(terrain->markings, shaded(glms_vec3_mul(colour, terrain->markings), 0.2), 0.2);
    colour = v3_lerp(colour, terrain->colour, 0.8 * (1 - smoothstep(1, 1.35, out)));
    return (TerrainSample){v3_lerp(colour, storm, 1 - smoothstep(0.75, 1, out)), 0};
}

static TerrainSample star(const Terrain *terrain, vec3s at) {
    double cool = 0.45 * fractal_noise(terrain, at, 3, 2) + 0.6 * fractal_noise(terrain, at, 15, 2);
    double spot = smoothstep(0.92, 1.15, fractal_noise(terrain, at, 4.5, 3)) *
                  (1 - smoothstep(0.4, 0.6, fabsf(at.y)));
    vec3s colour = v3_lerp(terrain->colour, terrain->markings, 0.35 + 0.4 * cool);
    return (TerrainSample){v3_lerp(colour, shaded(terrain->markings, -0.35), spot), 0};
}

static Terrain terrain_make(const OrreryBody *body, uint32_t seed) {
    Terrain terrain = {body->surface, rgb(body->colour), rgb(body->markings), .seed = seed};
    for (uint32_t i = 0; i < CRATERS; i++) {
        double y = 2 * hash_random(seed, 3 * i) - 1, around = 2 * PI * hash_random(seed, 3 * i + 1);
        double across = sqrt(1 - y * y);
        terrain.craters[i] = (Crater){v3(across * cos(around), y, across * sin(around)),
                                      0.05 + 0.17 * pow(hash_random(seed, 3 * i + 2), 6)};
    }
    return terrain;
}

/* `at` is on the unit sphere, whose north pole is +Y. */
static TerrainSample terrain_sample(const Terrain *terrain, vec3s at) {
    static TerrainSample (*const samplers[])(const Terrain *, vec3s) = {
        [SURFACE_CRATERS] = cratered, [SURFACE_CONTINENTS] = continental, [SURFACE_DESERT] = desert,
        [SURFACE_CLOUDS] = cloudy,    [SURFACE_BANDS] = banded,           [SURFACE_STAR] = star,
    };
    return samplers[terrain->surface](terrain, at);
}

/* The meshes. */

enum { RING_BANDS = 22, RING_SIDES = 72 };

static const struct {
    int rows;
    double largest_size;
} detail_levels[DETAIL_LEVELS] = {{12, 0.012}, {24, 0.04}, {44, 0.1}, {80, 0.2}, {120, INFINITY}};

/* A grid with `rows` rows from pole to pole, and twice as many columns. */
typedef struct {
    int rows;
    TerrainSample *samples;
} SampleGrid;

static vec3s direction_of(const SampleGrid *grid, int column, int row) {
    double around = PI * column / grid->rows, down = PI * row / grid->rows;
    return v3(sin(down) * cos(around), cos(down), sin(down) * sin(around));
}

static TerrainSample *sample_at(const SampleGrid *grid, int column, int row) {
    int columns = 2 * grid->rows;
    return &grid->samples[row * columns + (column + columns) % columns];
}

/* Returns the gradient of the height at a point, along one axis of the grid. */
static vec3s slope_of(const SampleGrid *grid, int column, int row, int across, int down) {
    vec3s run = glms_vec3_sub(direction_of(grid, column + across, row + down),
                              direction_of(grid, column - across, row - down));
    double rise = sample_at(grid, column + across, row + down)->height -
                  sample_at(grid, column - across, row - down)->height;
    return glms_vec3_scale(run, (float)rise / glms_vec3_norm2(run));
}

static Vertex vertex_of(const SampleGrid *grid, int column, int row) {
    vec3s at = direction_of(grid, column % (2 * grid->rows), row), normal = at;
    if (row > 0 && row < grid->rows)
        normal = glms_vec3_sub(at, glms_vec3_add(slope_of(grid, column, row, 1, 0),
                                                 slope_of(grid, column, row, 0, 1)));
    return (Vertex){at, normal, sample_at(grid, column, row)->colour};
}

static Mesh build_sphere(const Terrain *terrain, int rows) {
    SampleGrid grid = {rows, calloc((size_t)(rows + 1) * 2 * (size_t)rows, sizeof(TerrainSample))};
    if (!grid.samples) return (Mesh){0};
    for (int row = 0; row <= rows; row++)
        for (int column = 0; column < 2 * rows; column++)
            *sample_at(&grid, column, row) =
                terrain_sample(terrain, direction_of(&grid, column, row));
    MeshBuilder model = {0};
    for (int row = 0; row < rows; row++) {
        Vertex upper = vertex_of(&grid, 0, row), lower = vertex_of(&grid, 0, row + 1);
        for (int column = 1; column <= 2 * rows; column++) {
            Vertex next_upper = vertex_of(&grid, column, row),
                   next_lower = vertex_of(&grid, column, row + 1);
            mesh_add_triangle(&model, upper, next_upper, lower);
            mesh_add_triangle(&model, lower, next_upper, next_lower);
            upper = next_upper, lower = next_lower;
        }
    }
    free(grid.samples);
    return mesh_build(&model);
}

static Vertex ring_vertex(const OrreryBody *body, uint32_t edge, uint32_t side, double facing) {
    double fraction = (double)edge / RING_BANDS, around = 2 * PI * (side % RING_SIDES) / RING_SIDES;
    double out = lerp(body->rings.inner, body->rings.outer, fraction);
    vec3s at = v3(out * cos(around), 0, out * sin(around));
    double light =
        (0.45 + 0.5 * smoothstep(0.05, 0.3, fraction) - 0.15 * smoothstep(0.6, 0.75, fraction)) *
        (0.84 + 0.2 * hash_random(edge, 5));
    if (at.x > 0) light *= 0.25 + 0.75 * smoothstep(0.88, 1.08, fabsf(at.z) / body->radius);
    return (Vertex){at, v3(0, facing, 0), glms_vec3_scale(rgb(body->rings.colour), (float)light)};
}

static Mesh build_rings(const OrreryBody *body) {
    MeshBuilder model = {0};
    for (uint32_t band = 0; band < RING_BANDS; band++) {
        bool is_gap = band == RING_BANDS * 2 / 3;
        for (uint32_t patch = 0; patch < 2 * RING_SIDES && !is_gap; patch++) {
            Vertex corners[4];
            for (uint32_t i = 0; i < 4; i++)
                corners[i] = ring_vertex(body, band + i / 2, patch / 2 + i % 2, patch % 2 ? 1 : -1);
            mesh_add_quad(&model, corners);
        }
    }
    return mesh_build(&model);
}

void globe_build(Globe *globe, const OrreryBody *body, const char *name) {
    *globe = (Globe){.terrain = terrain_make(body, (uint32_t)hash_bytes(bytes_of_text(name)))};
    if (body->rings.outer > 0) globe->rings = build_rings(body);
}

void globe_free(Globe *globe) {
    for (size_t i = 0; i < DETAIL_LEVELS; i++) mesh_free(&globe->meshes[i]);
    mesh_free(&globe->rings);
}

const Mesh *globe_mesh(Globe *globe, double size) {
    size_t i = 0;
    while (size > detail_levels[i].largest_size) i++;
    if (!globe->meshes[i].data)
        globe->meshes[i] = build_sphere(&globe->terrain, detail_levels[i].rows);
    return &globe->meshes[i];
}

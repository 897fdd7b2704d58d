#include "client/window/views/orrery/globe.h"

#include "common/math/hash.h"

#include <stdlib.h>

enum { RING_BANDS = 22, RING_SIDES = 72 };

static const struct {
    int rows;
    double largest_size;
} detail_levels[DETAIL_LEVELS] = {{12, 0.012}, {24, 0.04}, {44, 0.1}, {80, 0.2}, {120, INFINITY}};

/* Rows from pole to pole, and twice as many columns. */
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

/* How steeply the ground rises through a point, and which way. */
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

static Mesh build_ball(const Terrain *terrain, int rows) {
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

static Vertex ring_vertex(const OrreryBody *orb, uint32_t edge, uint32_t side, double facing) {
    double share = (double)edge / RING_BANDS, around = 2 * PI * (side % RING_SIDES) / RING_SIDES;
    double out = lerp(orb->rings.inner, orb->rings.outer, share);
    vec3s at = v3(out * cos(around), 0, out * sin(around));
    double light =
        (0.45 + 0.5 * smoothstep(0.05, 0.3, share) - 0.15 * smoothstep(0.6, 0.75, share)) *
        (0.84 + 0.2 * hash_random(edge, 5));
    if (at.x > 0) light *= 0.25 + 0.75 * smoothstep(0.88, 1.08, fabsf(at.z) / orb->radius);
    return (Vertex){at, v3(0, facing, 0), glms_vec3_scale(rgb(orb->rings.colour), (float)light)};
}

static Mesh build_rings(const OrreryBody *orb) {
    MeshBuilder model = {0};
    for (uint32_t band = 0; band < RING_BANDS; band++) {
        bool is_gap = band == RING_BANDS * 2 / 3;
        for (uint32_t patch = 0; patch < 2 * RING_SIDES && !is_gap; patch++) {
            Vertex corners[4];
            for (uint32_t i = 0; i < 4; i++)
                corners[i] = ring_vertex(orb, band + i / 2, patch / 2 + i % 2, patch % 2 ? 1 : -1);
            mesh_add_quad(&model, corners);
        }
    }
    return mesh_build(&model);
}

void globe_build(Globe *globe, const OrreryBody *orb, const char *name) {
    *globe = (Globe){.terrain = terrain_make(orb, (uint32_t)hash_bytes(bytes_of_text(name)))};
    if (orb->rings.outer > 0) globe->rings = build_rings(orb);
}

void globe_free(Globe *globe) {
    for (size_t i = 0; i < DETAIL_LEVELS; i++) mesh_free(&globe->meshes[i]);
    mesh_free(&globe->rings);
}

const Mesh *globe_mesh(Globe *globe, double size) {
    size_t i = 0;
    while (size > detail_levels[i].largest_size) i++;
    if (!globe->meshes[i].array)
        globe->meshes[i] = build_ball(&globe->terrain, detail_levels[i].rows);
    return &globe->meshes[i];
}

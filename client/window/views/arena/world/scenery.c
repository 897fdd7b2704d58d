#include "client/window/views/arena/world/scenery.h"

#include "client/window/views/arena/world/decals.h"
#include "client/window/views/base/nature.h"
#include "common/math/units.h"

#include <stdlib.h>

/* Solids. They are split into chunks, so that only those in sight are drawn. */

enum { MAX_BEVELLED = 1024 };

static const double MIN_CHUNK_SIZE = 16; /* in metres */

/* The shape of the edge between a block's top and its sides. */
typedef struct {
    double width, drop; /* in metres */
    float shade;
} Edge;

/* A rim is nearly flat, so that it marks a step or a ledge from either side. It drops just enough
 * to be hidden under an adjoining top of the same height. */
static const Edge SHARP = {0, 0, 1}, BEVEL = {0.06, 0.06, 1}, RIM = {0.07, 0.012, 0.78F};

/* Returns one of the four corners of a horizontal slice through a box. */
static vec3s slice_corner(const Box *box, int corner, double height, double inset) {
    Vec3 local = vec((box->half_size.x - inset) * (corner % 4 < 2 ? 1 : -1), height,
                     (box->half_size.z - inset) * ((corner + 1) % 4 < 2 ? 1 : -1));
    return v3_from_vec(vec_add(box->centre, basis_to_world(&box->axes, local)));
}

static void add_face(MeshBuilder *model, const Box *box, const vec3s corners[4], vec3s colour) {
    vec3s outward = glms_vec3_sub(corners[0], v3_from_vec(box->centre));
    vec3s normal = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                       glms_vec3_sub(corners[2], corners[0])));
    if (glms_vec3_dot(normal, outward) < 0) normal = glms_vec3_negate(normal);
    mesh_add_facet(model, corners[0], corners[1], corners[2], normal, colour);
    mesh_add_facet(model, corners[0], corners[2], corners[3], normal, colour);
}

static void add_block(MeshBuilder *model, const Box *box, Edge edge, vec3s colour) {
    double most = 0.4 * fmin(box->half_size.y, fmin(box->half_size.x, box->half_size.z));
    vec3s base[5], shoulder[5], top[5];
    for (int i = 0; i < 5; i++) {
        base[i] = slice_corner(box, i, -box->half_size.y, 0);
        shoulder[i] = slice_corner(box, i, box->half_size.y - fmin(edge.drop, most), 0);
        top[i] = slice_corner(box, i, box->half_size.y, fmin(edge.width, most));
    }
    add_face(model, box, top, colour);
    for (int i = 0; i < 4; i++) {
        add_face(model, box, (vec3s[]){base[i], base[i + 1], shoulder[i + 1], shoulder[i]},
                 glms_vec3_scale(colour, 0.88F));
        if (edge.width > 0)
            add_face(model, box, (vec3s[]){shoulder[i], shoulder[i + 1], top[i + 1], top[i]},
                     glms_vec3_scale(colour, edge.shade));
    }
    add_face(model, box, base, colour);
}

static size_t cell_of(const Aabb *level, Vec3 at) {
    Vec3 size = vec_sub(level->max, level->min), from = vec_sub(at, level->min);
    double side = fmax(MIN_CHUNK_SIZE, fmax(size.x, size.z) / CHUNKS_ACROSS);
    return (size_t)clamp(from.z / side, 0, CHUNKS_ACROSS - 1) * CHUNKS_ACROSS +
           (size_t)clamp(from.x / side, 0, CHUNKS_ACROSS - 1);
}

/* Returns false if the cell is empty. Solids that are no higher than `ground` become paving. */
static bool build_chunk(Chunk *chunk, const ArenaSpec *spec, size_t cell, double ground) {
    MeshBuilder walls = {0}, paving = {0};
    uint32_t count = arena_count(spec, PIECE_SOLID), found = 0;
    Edge edge = count > MAX_BEVELLED ? SHARP : is_walking_arena(spec) ? RIM : BEVEL;
    for (uint32_t i = 0; i < count; i++) {
        const Piece *solid = &arena_pieces(spec, PIECE_SOLID)[i];
        if (cell_of(&spec->level.aabb, solid->box.centre) != cell) continue;
        Aabb extent = box_aabb(&solid->box);
        chunk->extent = found++ ? aabb_union(chunk->extent, extent) : extent;
        bool is_paving = !is_walking_arena(spec) && extent.max.y <= ground;
        add_block(is_paving ? &paving : &walls, &solid->box, is_paving ? SHARP : edge,
                  rgb(solid->colour));
    }
    if (found == 0) return false;
    chunk->walls = mesh_build(&walls);
    chunk->paving = mesh_build(&paving);
    return true;
}

typedef struct {
    const Chunk *chunk;
    double distance;
} SortedChunk;

static int nearest_first(const void *first, const void *second) {
    const SortedChunk *a = first, *b = second;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static double distance_to(const Aabb *extent, vec3s point) {
    Vec3 from = vec_from_v3(point);
    return vec_distance(from, vec_min(vec_max(from, extent->min), extent->max));
}

static void solids_draw(const ArenaScenery *scenery, const ArenaSpec *spec, DrawList *list) {
    SortedChunk order[COUNT_OF(scenery->chunks)];
    for (size_t i = 0; i < scenery->chunk_count; i++)
        order[i] = (SortedChunk){&scenery->chunks[i],
                                 distance_to(&scenery->chunks[i].extent, list->camera.eye)};
    qsort(order, scenery->chunk_count, sizeof *order, nearest_first);

    vec4s planes[6];
    glms_frustum_planes(camera_matrix(&list->camera), planes);
    for (size_t i = 0; i < scenery->chunk_count; i++) {
        const Chunk *chunk = order[i].chunk;
        vec3s corners[] = {v3_from_vec(chunk->extent.min), v3_from_vec(chunk->extent.max)};
        bool is_culled = !glms_aabb_frustum(corners, planes);
        bool is_too_far_for_shadows =
            distance_to(&chunk->extent, list->shadow_centre) > 1.7 * list->shadow_radius;
        if (is_culled && is_too_far_for_shadows) continue;
        draw_list_add(list,
                      (DrawItem){&chunk->walls, glms_mat4_identity(), .is_shadow_only = is_culled,
                                 .casts_no_shadow = is_too_far_for_shadows,
                                 .is_tiled = is_walking_arena(spec)});
        if (chunk->paving.data)
            draw_list_add(
                list, (DrawItem){&chunk->paving, glms_mat4_identity(), .is_shadow_only = is_culled,
                                 .casts_no_shadow = spec->level.has_floor, .has_grid = true});
    }
}

/* A flood fill finds whether players can leave the level. If so, the floor must be endless. */

enum { MAX_CELLS = 1 << 16 };

/* With this radius and step, the probe passes through any gap that a mover can. */
static const double CELL = 0.5, PROBE_RADIUS = 0.1;

typedef struct {
    int column, row;
} Cell;

typedef struct {
    Vec3 corner; /* the probe's position in the first cell */
    int columns, rows;
    bool is_reached[MAX_CELLS];
    Cell stack[MAX_CELLS];
    size_t stack_size;
} FloodFill;

/* Pushes a cell that has not been reached. Returns false if it is outside the bounds. */
static bool visit_cell(FloodFill *flood, Cell cell) {
    if (cell.column < 0 || cell.column >= flood->columns || cell.row < 0 || cell.row >= flood->rows)
        return false;
    bool *is_reached = &flood->is_reached[cell.row * flood->columns + cell.column];
    if (!*is_reached) flood->stack[flood->stack_size++] = cell;
    *is_reached = true;
    return true;
}

static bool stays_inside(FloodFill *flood, const Level *level) {
    static const Cell steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    while (flood->stack_size > 0) {
        Cell from = flood->stack[--flood->stack_size];
        Capsule probe = sphere_at_foot(
            vec_add(flood->corner, vec(from.column * CELL, 0, from.row * CELL)), PROBE_RADIUS);
        for (const Cell *step = steps; step < steps + COUNT_OF(steps); step++) {
            Hit hit;
            if (!level_sweep(level, probe, vec(step->column * CELL, 0, step->row * CELL), &hit) &&
                !visit_cell(flood, (Cell){from.column + step->column, from.row + step->row}))
                return false;
        }
    }
    return true;
}

/* Returns whether the walls or the solids keep every player within the bounds when all doors are
 * open. If in doubt, it returns false. */
static bool players_are_enclosed(const ArenaSpec *spec, Bounds bounds) {
    if (spec->has_bounds) return true;
    int columns = (int)((bounds.high.x - bounds.low.x) / CELL) + 1,
        rows = (int)((bounds.high.z - bounds.low.z) / CELL) + 1;
    FloodFill *flood = (double)columns * rows <= MAX_CELLS ? calloc(1, sizeof *flood) : NULL;
    if (!flood) return false;
    flood->corner = vec_from_v3(v3_offset(bounds.low, 0, MOVER_RADIUS - PROBE_RADIUS, 0));
    flood->columns = columns;
    flood->rows = rows;
    for (uint32_t i = 0; i < spec->spawn_count; i++) {
        Vec3 cells = vec_scale(vec_sub(spec->spawns[i], flood->corner), 1 / CELL);
        visit_cell(flood, (Cell){(int)lround(cells.x), (int)lround(cells.z)});
    }
    bool is_enclosed = stays_inside(flood, &spec->level);
    free(flood);
    return is_enclosed;
}

/* The plants close around the level. The lawn's trees are too far away to see from above. */

enum { PLANTS = 40, SHADOW_SIDES = 9 };

static void add_painted_shadow(MeshBuilder *model, vec3s foot, double radius) {
    decal_ring(model, glms_translate_make(v3_offset(foot, 0.3 * radius, 0.02, 0.45 * radius)), 0,
               radius, SHADOW_SIDES, rgb(0x668F5A));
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

/* No tree stands on the camera's side. Shadows are painted on, so the mesh need not cast any. */
static Mesh garden_build(Bounds clearing) {
    MeshBuilder model = {.faceted = true};
    for (uint32_t i = 0; i < PLANTS; i++) {
        RandomSequence sequence = {500 + i, 0};
        double fraction = (i + sequence_next(&sequence, 0, 0.8)) / PLANTS;
        bool is_tree = i % 3 == 0 && sin(2 * PI * fraction) > -0.55;
        double out =
            is_tree ? sequence_next(&sequence, 3.5, 6.5) : sequence_next(&sequence, 1.8, 5);
        vec3s foot = lawn_around(clearing, fraction, out);
        if (is_tree) {
            nature_add_tree(&model, foot, &sequence);
            add_painted_shadow(&model, foot, 1.15);
        } else if (i % 3 == 1) {
            add_shrub(&model, foot, &sequence);
            add_painted_shadow(&model, v3_offset(foot, 0.1, 0, -0.15), 0.62);
        }
    }
    return mesh_build(&model);
}

/* The whole scenery. */

enum { MAX_TILES_ACROSS = 48 };

/* These are in metres. The wall stands slightly further out than a mover reaches, so that a solid
 * in the same place hides it without z-fighting. */
static const double WALL_OFFSET = MOVER_RADIUS + 0.01, WALL_THICKNESS = 0.36, WALL_HEIGHT = 0.42;
static const double OPEN_MARGIN = 0.1, MIN_OPEN_REACH = 6, SEA_DEPTH = 2.5;

/* This is further down than a walker can fall, so that the camera is never under water. */
static const double SEA_DEPTH_FOR_WALKERS = 32;

static double lowest_spawn(const ArenaSpec *spec) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i < spec->spawn_count; i++) lowest = fmin(lowest, spec->spawns[i].y);
    return lowest;
}

static Bounds shown_bounds(const ArenaSpec *spec) {
    Aabb all = spec->level.aabb;
    for (uint32_t i = 0; i < spec->spawn_count; i++)
        all = aabb_union(all, capsule_aabb(sphere_at_foot(spec->spawns[i], MOVER_RADIUS)));
    double margin = WALL_OFFSET + WALL_THICKNESS, bottom = lowest_spawn(spec);
    Aabb across = spec->bounds;
    if (!spec->has_bounds) {
        double size = fmax(all.max.x - all.min.x, all.max.z - all.min.z);
        across = all;
        margin = fmax(OPEN_MARGIN, MIN_OPEN_REACH - size / 2);
    }
    return (Bounds){v3(across.min.x - margin, spec->level.has_floor ? bottom : bottom - 1,
                       across.min.z - margin),
                    v3(across.max.x + margin, fmin(all.max.y, bottom + 3), across.max.z + margin)};
}

static void add_boundary_walls(MeshBuilder *model, const ArenaSpec *spec) {
    double foot = spec->level.has_floor ? 0 : lowest_spawn(spec) - WALL_HEIGHT / 2;
    double half_height = (lowest_spawn(spec) + WALL_HEIGHT - foot) / 2, thick = WALL_THICKNESS / 2;
    Vec3 middle = vec_lerp(spec->bounds.min, spec->bounds.max, 0.5);
    double x = spec->bounds.max.x - middle.x + WALL_OFFSET + thick,
           z = spec->bounds.max.z - middle.z + WALL_OFFSET + thick;
    middle.y = foot + half_height;
    for (int side = -1; side <= 1; side += 2) {
        const Box boxes[] = {
            {vec(side * x, 0, 0), vec(thick, half_height, z), BASIS_IDENTITY},
            {vec(0, 0, side * z), vec(x, half_height, thick), BASIS_IDENTITY},
            {vec(side * x, 0.05, z), vec(thick + 0.05, half_height + 0.05, thick + 0.05),
             BASIS_IDENTITY},
            {vec(side * x, 0.05, -z), vec(thick + 0.05, half_height + 0.05, thick + 0.05),
             BASIS_IDENTITY},
        };
        for (size_t i = 0; i < COUNT_OF(boxes); i++) {
            Box box = boxes[i];
            box.centre = vec_add(box.centre, middle);
            add_block(model, &box, BEVEL, rgb(i < 2 ? 0xD8CDB8 : 0xC2B49A));
        }
    }
}

/* The floor is chequered along the grid, and lies just under anything else at y = 0. */
static void add_floor(MeshBuilder *model, Bounds area) {
    vec3s size = glms_vec3_sub(area.high, area.low);
    double tile = ceilf(fmaxf(size.x, size.z) / MAX_TILES_ACROSS);
    for (int row = (int)floor(area.low.z / tile); row * tile < area.high.z; row++) {
        for (int column = (int)floor(area.low.x / tile); column * tile < area.high.x; column++) {
            vec3s low = v3(fmax(column * tile, area.low.x), -DECAL_GAP / 2,
                           fmax(row * tile, area.low.z)),
                  high = v3(fmin((column + 1) * tile, area.high.x), -DECAL_GAP / 2,
                            fmin((row + 1) * tile, area.high.z));
            decal_rectangle(model, glms_mat4_identity(), low, high,
                            rgb((row + column) % 2 ? 0x93A9AE : 0x9AB0B4));
        }
    }
}

static Mesh build_plane(double height, double radius, vec3s colour) {
    MeshBuilder model = {0};
    decal_ring(&model, glms_translate_make(v3(0, height, 0)), 0, radius, 4, colour);
    return mesh_build(&model);
}

void arena_scenery_build(ArenaScenery *scenery, const ArenaSpec *spec) {
    *scenery = (ArenaScenery){.bounds = shown_bounds(spec)};
    MeshBuilder walls = {0}, paving = {0};
    double ground = lowest_spawn(spec) + DECAL_GAP;
    for (size_t cell = 0; cell < COUNT_OF(scenery->chunks); cell++)
        if (build_chunk(&scenery->chunks[scenery->chunk_count], spec, cell, ground))
            scenery->chunk_count++;
    if (spec->has_bounds) add_boundary_walls(&walls, spec);
    if (spec->level.has_floor) add_floor(&paving, scenery->bounds);
    scenery->walls = mesh_build(&walls);
    scenery->paving = mesh_build(&paving);

    /* The lawn overlaps the floor's edge, so that no crack shows. */
    Bounds clearing = {v3_offset(scenery->bounds.low, 0.1, 0, 0.1),
                       v3_offset(scenery->bounds.high, -0.1, 0, -0.1)};
    if (!spec->level.has_floor) {
        double depth = is_walking_arena(spec) ? SEA_DEPTH_FOR_WALKERS : SEA_DEPTH;
        scenery->sea = build_plane(spec->level.aabb.min.y - depth, 2 * WORLD_LIMIT, v3(1, 0, 0));
    } else if (players_are_enclosed(spec, scenery->bounds)) {
        scenery->lawn = lawn_build(clearing, false);
        scenery->garden = garden_build(clearing);
    } else {
        scenery->meadow = build_plane(-3 * DECAL_GAP, 1, rgb(0x94B565));
    }
}

void arena_scenery_free(ArenaScenery *scenery) {
    for (size_t i = 0; i < scenery->chunk_count; i++) {
        mesh_free(&scenery->chunks[i].walls);
        mesh_free(&scenery->chunks[i].paving);
    }
    mesh_free(&scenery->walls);
    mesh_free(&scenery->paving);
    mesh_free(&scenery->garden);
    mesh_free(&scenery->meadow);
    mesh_free(&scenery->sea);
    lawn_free(&scenery->lawn);
}

void arena_scenery_draw(const ArenaScenery *scenery, const ArenaSpec *spec, DrawList *list) {
    solids_draw(scenery, spec, list);
    mat4s in_place = glms_mat4_identity();
    draw_list_add(list, (DrawItem){&scenery->walls, .pose = in_place});
    draw_list_add(
        list, (DrawItem){&scenery->paving, in_place, .has_grid = true, .casts_no_shadow = true});
    if (scenery->sea.data) list->water = &scenery->sea;
    if (scenery->garden.data) {
        draw_list_add(list, (DrawItem){&scenery->garden, in_place, .casts_no_shadow = true,
                                       .is_distant = true});
        lawn_draw_surroundings(&scenery->lawn, list);
    }
    if (!scenery->meadow.data) return;
    vec3s beneath = v3(list->camera.eye.x, 0, list->camera.eye.z);
    draw_list_add(list,
                  (DrawItem){&scenery->meadow,
                             matrix_scale_xz(glms_translate_make(beneath), list->camera.far_plane),
                             .casts_no_shadow = true, .has_grid = true});
}

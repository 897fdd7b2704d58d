#include "client/window/views/arena/solids.h"

#include <stdlib.h>

enum { MAX_BEVELLED = 1024 };

/* In metres. */
static const double MIN_CHUNK_SIZE = 16;

/* How a block's top meets its sides. */
typedef struct {
    double width, drop; /* in metres */
    float shade;
} Edge;

/* A rim is nearly flat, so that it marks a step or a brink from either side. It drops just enough
 * to hide beneath another top of the same height. */
static const Edge SHARP = {0, 0, 1}, BEVEL = {0.06, 0.06, 1}, RIM = {0.07, 0.012, 0.78F};

/* One of the four corners of a level slice through a box. */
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

void mesh_add_block(MeshBuilder *model, const Box *box, vec3s colour) {
    add_block(model, box, BEVEL, colour);
}

static size_t cell_of(const Aabb *level, Vec3 at) {
    Vec3 size = vec_sub(level->max, level->min), from = vec_sub(at, level->min);
    double side = fmax(MIN_CHUNK_SIZE, fmax(size.x, size.z) / CHUNKS_ACROSS);
    return (size_t)clamp(from.z / side, 0, CHUNKS_ACROSS - 1) * CHUNKS_ACROSS +
           (size_t)clamp(from.x / side, 0, CHUNKS_ACROSS - 1);
}

/* Gives false if the cell is empty. */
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

void solids_build(Solids *solids, const ArenaSpec *spec, double ground) {
    solids->count = 0;
    for (size_t cell = 0; cell < COUNT_OF(solids->chunks); cell++)
        solids->count += build_chunk(&solids->chunks[solids->count], spec, cell, ground);
}

void solids_free(Solids *solids) {
    for (Chunk *chunk = solids->chunks; chunk < solids->chunks + solids->count; chunk++) {
        mesh_free(&chunk->walls);
        mesh_free(&chunk->paving);
    }
}

typedef struct {
    const Chunk *chunk;
    double range;
} RangedChunk;

static int nearest_first(const void *first, const void *second) {
    const RangedChunk *a = first, *b = second;
    return (a->range > b->range) - (a->range < b->range);
}

static double range_to(const Aabb *extent, vec3s point) {
    Vec3 from = vec_from_v3(point);
    return vec_distance(from, vec_min(vec_max(from, extent->min), extent->max));
}

void solids_draw(const Solids *solids, const ArenaSpec *spec, DrawList *draw_list) {
    RangedChunk order[COUNT_OF(solids->chunks)];
    for (size_t i = 0; i < solids->count; i++)
        order[i] = (RangedChunk){&solids->chunks[i],
                                 range_to(&solids->chunks[i].extent, draw_list->camera.eye)};
    qsort(order, solids->count, sizeof *order, nearest_first);

    vec4s planes[6];
    glms_frustum_planes(camera_matrix(&draw_list->camera), planes);
    for (size_t i = 0; i < solids->count; i++) {
        const Chunk *chunk = order[i].chunk;
        vec3s corners[] = {v3_from_vec(chunk->extent.min), v3_from_vec(chunk->extent.max)};
        bool is_unseen = !glms_aabb_frustum(corners, planes);
        bool is_too_far_to_shade =
            range_to(&chunk->extent, draw_list->shadow_centre) > 1.7 * draw_list->shadow_radius;
        if (is_unseen && is_too_far_to_shade) continue;
        draw_list_add(draw_list,
                      (DrawItem){&chunk->walls, glms_mat4_identity(), .is_shadow_only = is_unseen,
                                 .casts_no_shadow = is_too_far_to_shade,
                                 .is_tiled = is_walking_arena(spec)});
        if (chunk->paving.index_count > 0)
            draw_list_add(draw_list,
                          (DrawItem){&chunk->paving, glms_mat4_identity(),
                                     .is_shadow_only = is_unseen,
                                     .casts_no_shadow = spec->level.has_floor, .has_grid = true});
    }
}

#include "common/level/level.h"

#include "common/math/units.h"

#include <stdlib.h>

enum { FLOOR_DEPTH = 64 };

const Box level_floor = {
    .centre = {0, -FLOOR_DEPTH, 0},
    .half_size = {2 * WORLD_LIMIT, FLOOR_DEPTH, 2 * WORLD_LIMIT},
    .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};

static void free_pieces(PieceList *lists) {
    for (size_t type = 0; type < PIECE_TYPE_COUNT; type++) free(lists[type].items);
}

void level_free(Level *level) {
    free_pieces(level->pieces);
    for (size_t i = 0; i < level->templates.count; i++)
        free_pieces(level->templates.items[i].pieces);
    free(level->templates.items);
    free(level->instances.items);
    bvh_free(&level->solid_bvh);
    *level = (Level){0};
}

static size_t count_pieces(const PieceList pieces[PIECE_TYPE_COUNT]) {
    size_t count = 0;
    for (size_t type = 0; type < PIECE_TYPE_COUNT; type++) count += pieces[type].count;
    return count;
}

size_t level_memory_size(const Level *level) {
    size_t pieces = count_pieces(level->pieces);
    for (size_t i = 0; i < level->templates.count; i++)
        pieces += count_pieces(level->templates.items[i].pieces);
    return pieces * sizeof(Piece) + level->instances.count * sizeof(Instance) +
           2 * level->pieces[PIECE_SOLID].count * sizeof *level->solid_bvh.nodes;
}

static void keep_nearer_hit(const Box *box, Capsule mover, Vec3 move, Hit *first) {
    Collider collider = box_collider(box, 0);
    Hit hit;
    if (sweep(&collider, mover, move, &hit) && hit.fraction < first->fraction) *first = hit;
}

bool level_sweep(const Level *level, Capsule mover, Vec3 move, Hit *hit) {
    Aabb region = sweep_aabb(mover, move);
    *hit = (Hit){.fraction = INFINITY};
    if (level->has_floor) keep_nearer_hit(&level_floor, mover, move, hit);
    uint32_t solid;
    for (size_t cursor = 0; bvh_next(&level->solid_bvh, &region, &cursor, &solid);)
        keep_nearer_hit(&level->pieces[PIECE_SOLID].items[solid].box, mover, move, hit);
    return hit->fraction <= 1;
}

bool is_inside_world(Vec3 at) {
    return max_real(fabs(at.x), max_real(fabs(at.y), fabs(at.z))) <= WORLD_LIMIT;
}

bool level_overlaps(const Level *level, const Collider *shape) {
    Aabb region = collider_aabb(shape);
    uint32_t solid;
    for (size_t cursor = 0; bvh_next(&level->solid_bvh, &region, &cursor, &solid);) {
        Collider collider = box_collider(&level->pieces[PIECE_SOLID].items[solid].box, 0);
        if (collider_separation(&collider, shape).distance < -OVERLAP_TOLERANCE) return true;
    }
    return level->has_floor && region.min.y < -OVERLAP_TOLERANCE;
}

bool level_overlaps_capsule(const Level *level, Capsule capsule) {
    Collider shape = capsule_collider(capsule, 0);
    return level_overlaps(level, &shape);
}

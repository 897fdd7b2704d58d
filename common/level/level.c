#include "common/level/level.h"

#include "common/motion/units.h"

#include <stdlib.h>

enum { FLOOR_DEPTH = 64 };

const Box level_floor = {
    .centre = {0, -FLOOR_DEPTH, 0},
    .half = {2 * WORLD_REACH, FLOOR_DEPTH, 2 * WORLD_REACH},
    .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};

static void free_pieces(Pieces *lists) {
    for (size_t type = 0; type < PIECE_TYPE_COUNT; type++) free(lists[type].items);
}

void level_free(Level *level) {
    free_pieces(level->pieces);
    for (size_t i = 0; i < level->templates.count; i++)
        free_pieces(level->templates.items[i].pieces);
    free(level->templates.items);
    free(level->instances.items);
    box_tree_free(&level->solid_tree);
    *level = (Level){0};
}

static size_t count_pieces(const Pieces pieces[PIECE_TYPE_COUNT]) {
    size_t count = 0;
    for (size_t type = 0; type < PIECE_TYPE_COUNT; type++) count += pieces[type].count;
    return count;
}

size_t level_bytes(const Level *level) {
    size_t pieces = count_pieces(level->pieces);
    for (size_t i = 0; i < level->templates.count; i++)
        pieces += count_pieces(level->templates.items[i].pieces);
    return pieces * sizeof(Piece) + level->instances.count * sizeof(Instance) +
           2 * level->pieces[PIECE_SOLID].count * sizeof *level->solid_tree.nodes;
}

static void keep_if_sooner(const Box *box, Capsule mover, Vec3 move, Hit *first) {
    Obstacle obstacle = box_obstacle(box, 0);
    Hit hit;
    if (sweep(&obstacle, mover, move, &hit) && hit.share < first->share) *first = hit;
}

bool level_sweep(const Level *level, Capsule mover, Vec3 move, Hit *hit) {
    Extent region = sweep_extent(mover, move);
    *hit = (Hit){.share = INFINITY};
    if (level->has_floor) keep_if_sooner(&level_floor, mover, move, hit);
    uint32_t solid;
    for (size_t cursor = 0; box_tree_next(&level->solid_tree, &region, &cursor, &solid);)
        keep_if_sooner(&level->pieces[PIECE_SOLID].items[solid].box, mover, move, hit);
    return hit->share <= 1;
}

bool is_within_reach(Vec3 at) {
    return greater(fabs(at.x), greater(fabs(at.y), fabs(at.z))) <= WORLD_REACH;
}

bool level_buries_shape(const Level *level, const Obstacle *shape) {
    Extent region = obstacle_extent(shape);
    uint32_t solid;
    for (size_t cursor = 0; box_tree_next(&level->solid_tree, &region, &cursor, &solid);) {
        Obstacle obstacle = box_obstacle(&level->pieces[PIECE_SOLID].items[solid].box, 0);
        if (gap_between(&obstacle, shape).distance < -FORGIVEN_OVERLAP) return true;
    }
    return level->has_floor && region.low.y < -FORGIVEN_OVERLAP;
}

bool level_buries(const Level *level, Capsule capsule) {
    Obstacle shape = capsule_obstacle(capsule, 0);
    return level_buries_shape(level, &shape);
}

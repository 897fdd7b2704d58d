#include "common/motion/bvh.h"

#include "common/base/work.h"

#include <stdlib.h>

enum { NODE_WORK = 5 };

typedef struct {
    double position; /* along the axis that is being split */
    uint32_t box;
} Entry;

/* No two entries compare equal, so every implementation of qsort gives the same order. */
static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    if (a->position != b->position) return a->position < b->position ? -1 : 1;
    return (a->box > b->box) - (a->box < b->box);
}

static Vec3 twice_the_centre(Aabb aabb) {
    return vec_add(aabb.min, aabb.max);
}

static void sort_along_widest_axis(const Aabb *aabbs, Entry *entries, size_t count) {
    Vec3 low = twice_the_centre(aabbs[entries[0].box]), high = low;
    for (size_t i = 1; i < count; i++) {
        low = vec_min(low, twice_the_centre(aabbs[entries[i].box]));
        high = vec_max(high, twice_the_centre(aabbs[entries[i].box]));
    }
    Vec3 span = vec_sub(high, low);
    Vec3 axis = span.x >= span.y && span.x >= span.z ? vec(1, 0, 0)
                : span.z >= span.y                   ? vec(0, 0, 1)
                                                     : VEC_UP;
    for (size_t i = 0; i < count; i++)
        entries[i].position = vec_dot(twice_the_centre(aabbs[entries[i].box]), axis);
    qsort(entries, count, sizeof *entries, compare_entries);
}

static void build_node(BvhNode *node, const Aabb *aabbs, Entry *entries, size_t count) {
    if (count == 1) {
        *node = (BvhNode){aabbs[entries[0].box], 1, entries[0].box};
        return;
    }
    sort_along_widest_axis(aabbs, entries, count);
    size_t half = count / 2;
    BvhNode *first = node + 1, *second = node + 2 * half;
    build_node(first, aabbs, entries, half);
    build_node(second, aabbs, entries + half, count - half);
    *node = (BvhNode){aabb_union(first->aabb, second->aabb), (uint32_t)(2 * count - 1), 0};
}

bool bvh_build(Bvh *tree, const Aabb *aabbs, size_t count) {
    *tree = (Bvh){0};
    if (count == 0) return true;
    Entry *entries = calloc(count, sizeof *entries);
    tree->nodes = entries ? calloc(2 * count - 1, sizeof *tree->nodes) : NULL;
    if (tree->nodes) {
        for (uint32_t i = 0; i < count; i++) entries[i].box = i;
        build_node(tree->nodes, aabbs, entries, count);
        tree->node_count = 2 * count - 1;
    }
    free(entries);
    return tree->nodes != NULL;
}

void bvh_free(Bvh *tree) {
    free(tree->nodes);
    *tree = (Bvh){0};
}

bool bvh_next(const Bvh *tree, const Aabb *region, size_t *cursor, uint32_t *box) {
    while (*cursor < tree->node_count && !work_is_over_limit()) {
        work_add(NODE_WORK);
        const BvhNode *node = &tree->nodes[*cursor];
        bool overlaps = aabb_overlaps(&node->aabb, region);
        *cursor += overlaps ? 1 : node->size;
        *box = node->box;
        if (overlaps && node->size == 1) return true;
    }
    return false;
}

/* A bounding volume hierarchy, which finds the fixed boxes near a region in logarithmic time. A Bvh
 * starts as all zeroes, owns its nodes, and never changes once it is built. */
#pragma once

#include "common/motion/collision.h"

#include <stddef.h>

typedef struct {
    Aabb aabb;
    uint32_t size; /* the number of nodes in this subtree; 1 for a leaf */
    uint32_t box;  /* for a leaf, the index of its box */
} BvhNode;

typedef struct {
    BvhNode *nodes;
    size_t node_count;
} Bvh;

/* Returns false when memory has run out. */
bool bvh_build(Bvh *tree, const Aabb *aabbs, size_t count);
void bvh_free(Bvh *tree);

/* for (size_t cursor = 0; bvh_next(tree, &region, &cursor, &box);) visits the index of each box
 * that overlaps the region, in an order that is the same on every machine. */
bool bvh_next(const Bvh *tree, const Aabb *region, size_t *cursor, uint32_t *box);

/* Finds which of many fixed boxes are near a place, in time that grows with the logarithm of their
 * number. A Bvh starts as all zeroes, owns its nodes, and never changes once it is built. */
#pragma once

#include "common/motion/collision.h"

#include <stddef.h>

typedef struct {
    Aabb aabb;
    uint32_t size; /* how many nodes follow from it, itself included; 1 for a leaf */
    uint32_t box;  /* a leaf's */
} BvhNode;

typedef struct {
    BvhNode *nodes;
    size_t node_count;
} Bvh;

/* Gives false when memory has run out. */
bool bvh_build(Bvh *tree, const Aabb *aabbs, size_t count);
void bvh_free(Bvh *tree);

/* for (size_t cursor = 0; bvh_next(tree, &region, &cursor, &box);) visits the index of each
 * box whose extent meets the region, in an order that is the same on every machine. */
bool bvh_next(const Bvh *tree, const Aabb *region, size_t *cursor, uint32_t *box);

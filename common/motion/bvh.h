/* Finds which of many fixed boxes are near a place, in time that grows with the logarithm of their
 * number. A BoxTree starts as all zeroes, owns its nodes, and never changes once it is built. */
#pragma once

#include "common/motion/collision.h"

#include <stddef.h>

typedef struct {
    Extent extent;
    uint32_t size; /* how many nodes follow from it, itself included; 1 for a leaf */
    uint32_t box;  /* a leaf's */
} BoxNode;

typedef struct {
    BoxNode *nodes;
    size_t node_count;
} BoxTree;

/* Gives false when memory has run out. */
bool box_tree_build(BoxTree *tree, const Extent *extents, size_t count);
void box_tree_free(BoxTree *tree);

/* for (size_t cursor = 0; box_tree_next(tree, &region, &cursor, &box);) visits the index of each
 * box whose extent meets the region, in an order that is the same on every machine. */
bool box_tree_next(const BoxTree *tree, const Extent *region, size_t *cursor, uint32_t *box);

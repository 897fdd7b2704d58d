/* The roles of a puzzle that are interchangeable, so that a search can visit one state of each
 * class of like states.
 *
 * A block is a list of roles that belong together, such as a husband and his wife. A family is a
 * list of blocks, any two of which can swap places, role for role, without changing the puzzle. No
 * role is in two families. All the types here are plain values. */
#pragma once

#include "common/kinds/crossing/model/rules.h"

typedef struct {
    uint8_t first; /* where its roles begin in Symmetry.roles */
    uint8_t block_size, block_count;
} Family;

typedef struct {
    Family families[MAX_ROLES / 2];
    uint8_t roles[MAX_ROLES]; /* block by block, with the rowers first in each block */
    uint32_t family_count, role_count;
    RoleSet members;
} Symmetry;

/* A count that may pass 64 bits. With no factors, it is 1. */
typedef struct {
    uint64_t factors[MAX_ROLES];
    uint32_t count;
} Product;

/* The arrays below have a value for each role. Only those of the members are read or written. */

/* Copies the values, with the blocks of each family in ascending order. */
void symmetry_sort(const Symmetry *symmetry, const uint32_t *values, uint32_t *sorted);

/* Copies `values` to `mapped`, with their blocks swapped in the way that turns `from` into `to`. */
void symmetry_map(const Symmetry *symmetry, const uint32_t *from, const uint32_t *to,
                  const uint32_t *values, uint32_t *mapped);

/* Counts the different arrays that `values` becomes under the swaps that leave `fixed` as it is. */
Product symmetry_count(const Symmetry *symmetry, const uint32_t *fixed, const uint32_t *values);

enum { NO_TWIN = MAX_ROLES };

/* In a state whose blocks are sorted, a block's twin is the one before it, if it is placed alike.
 */
typedef struct {
    uint8_t twin[MAX_ROLES];     /* each role's counterpart in its block's twin, or NO_TWIN */
    uint8_t previous[MAX_ROLES]; /* the role before it in its block, or NO_TWIN */
} Twins;

void twins_find(Twins *twins, const Symmetry *symmetry, const uint32_t *digits);

/* Of the loads that differ only by swaps of twins, exactly one has no block whose counts sort after
 * its twin's. Returns how many of a role's `available` figures that load can take. The counts of
 * the block's earlier roles, and of their twins and the role's own, must have been chosen. */
static inline uint32_t twins_max_taken(const Twins *twins, const Group *load, uint32_t role,
                                       uint32_t available) {
    if (twins->twin[role] == NO_TWIN) return available;
    for (uint32_t other = twins->previous[role]; other != NO_TWIN; other = twins->previous[other])
        if (load->of[other] != load->of[twins->twin[other]]) return available;
    return load->of[twins->twin[role]];
}

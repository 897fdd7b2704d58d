/* Moves a capsule or a box among colliders, sliding along those that it hits. Every part of the
 * move is swept, and what is left after MAX_CONTACTS hits is dropped, so nothing can tunnel. All
 * types are plain values. */
#pragma once

#include "common/motion/bvh.h"

#include <stddef.h>

enum { MAX_COLLIDERS = 256, MAX_CONTACTS = 6, BOUNDS_TAG = INT32_MAX };

/* Fixed boxes that are too many to list, so each move looks up those in its way. It borrows the BVH
 * and the owner. */
typedef struct {
    const Bvh *bvh; /* NULL if there are none */
    const void *owner;
    Collider (*collider_at)(const void *owner, uint32_t box);
} ColliderTree;

/* The colliders that a move might hit. An index from MAX_COLLIDERS upwards is a box of the tree. */
typedef struct {
    const Aabb *bounds; /* limits on the mover's foot in X and Z; may be NULL */
    Aabb own_bounds;    /* space for bounds that nothing else holds */
    ColliderTree tree;
    bool overflowed; /* a collider did not fit, so nothing may move */
    size_t count;
    Collider colliders[MAX_COLLIDERS];
} ColliderSet;

typedef struct {
    Vec3 normal;
    uint32_t tag;
    uint32_t collider; /* its index in the ColliderSet, unless the tag is BOUNDS_TAG */
    Vec3 point;        /* only x and z are meaningful */
} Contact;

typedef struct {
    Vec3 foot;      /* the position reached: a capsule's foot or a box's centre */
    Vec3 remaining; /* the rest of the original move, not clipped to any surface */
    bool is_stuck;  /* the ColliderSet had overflowed */
    size_t contact_count;
    Contact contacts[MAX_CONTACTS];
} Slide;

typedef enum {
    SLIDE_FREELY,
    SLIDE_FLAT, /* keeps the height, so a ramp acts as a wall */
} SlideStyle;

/* Empties the set without clearing its large array. */
void collider_set_init(ColliderSet *nearby, const Aabb *bounds);
void collider_set_add(ColliderSet *nearby, Collider obstacle);

Collider collider_set_at(const ColliderSet *nearby, uint32_t index);

/* for (size_t cursor = 0; collider_set_next(nearby, &region, &cursor, &index);) visits each listed
 * collider, and then each box of the tree that overlaps the region. */
bool collider_set_next(const ColliderSet *nearby, const Aabb *region, size_t *cursor,
                       uint32_t *index);

/* Finds the first collider or bound that a straight move hits. */
bool collider_set_sweep(const ColliderSet *nearby, Capsule mover, Vec3 move, Hit *hit,
                        uint32_t *tag);

Slide slide(const ColliderSet *nearby, Capsule mover, Vec3 move, SlideStyle style);
Slide slide_collider(const ColliderSet *nearby, Collider mover, Vec3 move, SlideStyle style);

/* The two steps of `slide`, for movers with their own rules. slide_advance moves on from
 * path->foot. If it hits something, it adds the contact and returns true. slide_next_move then
 * returns the move with which to continue. */
bool slide_advance(const ColliderSet *nearby, Collider mover, Slide *path, Vec3 move);
Vec3 slide_next_move(const Slide *path);

/* Clips a move or a velocity so that it points into none of the contacts. */
Vec3 clip_to_contacts(const Contact *contacts, size_t count, Vec3 move);

/* Clips a velocity to the contacts, and reflects the fraction `bounciness` of what was removed. */
Vec3 bounce(const Contact *contacts, size_t count, Vec3 velocity, double bounciness);

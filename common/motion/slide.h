/* Moves a capsule or a box among obstacles, sliding along those that it meets. Every part of the
 * move is swept, and what cannot be settled in a few tries is not made, so nothing gets through
 * anything. All are plain values. */
#pragma once

#include "common/motion/collision.h"

#include <stddef.h>

enum { MAX_COLLIDERS = 256, MAX_CONTACTS = 6, BOUNDS_TAG = INT32_MAX };

/* What a move might meet. */
typedef struct {
    const Aabb *bounds; /* limits on the mover's foot in X and Z; may be NULL */
    bool overflowed;    /* something was left out, so nothing may move */
    size_t count;
    Collider colliders[MAX_COLLIDERS];
} ColliderSet;

typedef struct {
    Vec3 normal;
    uint32_t tag;
    uint32_t collider; /* its index among those nearby, unless it is the bounds */
    Vec3 point;        /* as seen from above */
} Contact;

typedef struct {
    Vec3 foot;      /* or a box's centre */
    Vec3 remaining; /* what is left of the move as it was asked for, before any surface bent it */
    bool is_stuck;  /* the list of obstacles was overfull */
    size_t contact_count;
    Contact contacts[MAX_CONTACTS];
} Slide;

typedef enum {
    SLIDE_FREELY,
    SLIDE_FLAT, /* keeps its height, and so meets a ramp as it would a wall */
} SlideStyle;

/* Leaves the large array as it is. */
void collider_set_init(ColliderSet *nearby, const Aabb *bounds);
void collider_set_add(ColliderSet *nearby, Collider obstacle);

/* The first thing in the way of a straight move. */
bool collider_set_sweep(const ColliderSet *nearby, Capsule mover, Vec3 move, Hit *hit,
                        uint32_t *tag);

Slide slide(const ColliderSet *nearby, Capsule mover, Vec3 move, SlideStyle style);
Slide slide_collider(const ColliderSet *nearby, Collider mover, Vec3 move, SlideStyle style);

/* The two halves of a slide, for movers with rules of their own. The first goes on from the path's
 * foot, and gives true if it met something, which it adds to the contacts. The second gives the
 * move to go on with. */
bool slide_advance(const ColliderSet *nearby, Collider mover, Slide *path, Vec3 move);
Vec3 slide_next_move(const Slide *path);

/* What is left of a move, or a velocity, that may point into none of the surfaces. */
Vec3 clip_to_contacts(const Contact *contacts, size_t count, Vec3 move);

/* Takes away the part of a velocity that points into the surfaces, and sends some of it back. */
Vec3 bounce(const Contact *contacts, size_t count, Vec3 velocity, double bounciness);

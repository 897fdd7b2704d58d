/* Moves a capsule among obstacles, sliding along those that it meets. Every part of the move is
 * swept, and what cannot be settled in a few tries is not made, so nothing gets through anything.
 * All are plain values. */
#pragma once

#include "common/motion/collision.h"

#include <stddef.h>

enum { MAX_NEARBY = 256, MAX_CONTACTS = 6, TAG_OF_BOUNDS = INT32_MAX };

/* What a move might meet. */
typedef struct {
    const Extent *bounds; /* limits on the mover's foot in X and Z; may be NULL */
    bool is_overfull;     /* something was left out, so nothing may move */
    size_t count;
    Obstacle obstacles[MAX_NEARBY];
} Nearby;

typedef struct {
    Vec3 normal;
    uint32_t tag;
} Contact;

typedef struct {
    Vec3 foot;
    bool is_stuck; /* the list of obstacles was overfull */
    size_t contact_count;
    Contact contacts[MAX_CONTACTS];
} Slide;

typedef enum {
    SLIDE_FREELY,
    SLIDE_FLAT, /* keeps its height, and so meets a ramp as it would a wall */
} SlideStyle;

/* Leaves the large array as it is. */
void nearby_begin(Nearby *nearby, const Extent *bounds);
void nearby_add(Nearby *nearby, Obstacle obstacle);

/* The first thing in the way of a straight move. */
bool nearby_sweep(const Nearby *nearby, Capsule mover, Vec3 move, Hit *hit, uint32_t *tag);

Slide slide(const Nearby *nearby, Capsule mover, Vec3 move, SlideStyle style);

/* What is left of a move, or a velocity, that may point into none of the surfaces. */
Vec3 along_surfaces(const Contact *contacts, size_t count, Vec3 move);

/* Takes away the part of a velocity that points into the surfaces, and sends some of it back. */
Vec3 bounce(const Contact *contacts, size_t count, Vec3 velocity, double bounciness);

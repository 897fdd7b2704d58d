/* Distances and sweeps between a mover and one thing in its way. All are plain values. */
#pragma once

#include "common/math/rotation.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    Vec3 centre, half; /* half its size, along its own axes */
    Basis axes;
} Box;

/* Always upright. With a height of twice its radius it is a sphere. */
typedef struct {
    Vec3 foot; /* its lowest point */
    double radius, height;
} Capsule;

/* The smallest box along the world's axes that holds something. */
typedef struct {
    Vec3 low, high;
} Extent;

typedef struct {
    bool is_box;
    uint32_t tag; /* for its owner to know it by */
    union {
        Box box;
        Capsule capsule;
    };
} Obstacle;

typedef struct {
    double distance; /* negative if they overlap */
    Vec3 normal;     /* from the obstacle towards the mover */
} Gap;

typedef struct {
    double share; /* of the move that can be made */
    Vec3 normal;
} Hit;

Capsule sphere_on(Vec3 foot, double radius);
Obstacle box_obstacle(const Box *box, uint32_t tag);
Obstacle capsule_obstacle(Capsule capsule, uint32_t tag);

/* A capsule itself, or the largest that stands in the middle of an upright box. */
Capsule capsule_within(const Obstacle *shape);

Gap gap_to(const Obstacle *obstacle, Capsule mover);

/* Whether a straight move runs into the obstacle, however fast it is or thin the obstacle.
 * Brushing along a surface is no hit, nor is a move out of an overlap. */
bool sweep(const Obstacle *obstacle, Capsule mover, Vec3 move, Hit *hit);

/* Whether they overlap at any point of the move, its start included. */
bool sweep_touches(const Obstacle *obstacle, Capsule mover, Vec3 move);

/* The same for a mover of either shape. Between two boxes that are apart corner to corner, the gap
 * is less than the true distance. */
Gap gap_between(const Obstacle *obstacle, const Obstacle *mover);
bool sweep_shape(const Obstacle *obstacle, const Obstacle *mover, Vec3 move, Hit *hit);

/* About where two things touch, as seen from above: its height means nothing. */
Vec3 touching_point(const Obstacle *obstacle, const Obstacle *mover, Vec3 normal);

/* A capsule's foot, or a box's centre. */
static inline Vec3 *obstacle_place(Obstacle *obstacle) {
    return obstacle->is_box ? &obstacle->box.centre : &obstacle->capsule.foot;
}

Extent box_extent(const Box *box);
Extent capsule_extent(Capsule capsule);
Extent sweep_extent(Capsule mover, Vec3 move);
Extent obstacle_extent(const Obstacle *obstacle);
Extent extent_grown(Extent extent, double margin);
Extent extents_joined(Extent a, Extent b);

static inline bool extents_meet(const Extent *a, const Extent *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z &&
           b->low.z <= a->high.z && a->low.y <= b->high.y && b->low.y <= a->high.y;
}

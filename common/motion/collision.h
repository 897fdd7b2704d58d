/* Distances and sweeps between a mover and one thing in its way. All are plain values. */
#pragma once

#include "common/math/rotation.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    Vec3 centre, half_size; /* half its size, along its own axes */
    Basis axes;
} Box;

/* Always upright. With a height of twice its radius it is a sphere. */
typedef struct {
    Vec3 foot; /* its lowest point */
    double radius, height;
} Capsule;

/* The smallest box along the world's axes that holds something. */
typedef struct {
    Vec3 min, max;
} Aabb;

typedef struct {
    bool is_box;
    uint32_t tag; /* for its owner to know it by */
    union {
        Box box;
        Capsule capsule;
    };
} Collider;

typedef struct {
    double distance; /* negative if they overlap */
    Vec3 normal;     /* from the obstacle towards the mover */
} Separation;

typedef struct {
    double fraction; /* of the move that can be made */
    Vec3 normal;
} Hit;

Capsule sphere_at_foot(Vec3 foot, double radius);
Collider box_collider(const Box *box, uint32_t tag);
Collider capsule_collider(Capsule capsule, uint32_t tag);

/* A capsule itself, or the largest that stands in the middle of an upright box. */
Capsule inscribed_capsule(const Collider *shape);

Separation capsule_separation(const Collider *obstacle, Capsule mover);

/* Whether a straight move runs into the obstacle, however fast it is or thin the obstacle.
 * Brushing along a surface is no hit, nor is a move out of an overlap. */
bool sweep(const Collider *obstacle, Capsule mover, Vec3 move, Hit *hit);

/* Whether they overlap at any point of the move, its start included. */
bool sweep_overlaps(const Collider *obstacle, Capsule mover, Vec3 move);

/* The same for a mover of either shape. Between two boxes that are apart corner to corner, the gap
 * is less than the true distance. */
Separation collider_separation(const Collider *obstacle, const Collider *mover);
bool sweep_collider(const Collider *obstacle, const Collider *mover, Vec3 move, Hit *hit);

/* About where two things touch, as seen from above: its height means nothing. */
Vec3 contact_point(const Collider *obstacle, const Collider *mover, Vec3 normal);

/* A capsule's foot, or a box's centre. */
static inline Vec3 *collider_position(Collider *obstacle) {
    return obstacle->is_box ? &obstacle->box.centre : &obstacle->capsule.foot;
}

Aabb box_aabb(const Box *box);
Aabb capsule_aabb(Capsule capsule);
Aabb sweep_aabb(Capsule mover, Vec3 move);
Aabb collider_aabb(const Collider *obstacle);
Aabb aabb_expand(Aabb aabb, double margin);
Aabb aabb_union(Aabb a, Aabb b);

static inline bool aabb_overlaps(const Aabb *a, const Aabb *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.z <= b->max.z &&
           b->min.z <= a->max.z && a->min.y <= b->max.y && b->min.y <= a->max.y;
}

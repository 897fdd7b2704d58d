/* Distance and sweep tests between a moving shape and one obstacle. All types are plain values. */
#pragma once

#include "common/math/rotation.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    Vec3 centre, half_size; /* the half size is along the box's own axes */
    Basis axes;
} Box;

/* A capsule is always upright. With a height of twice its radius it is a sphere. */
typedef struct {
    Vec3 foot; /* its lowest point */
    double radius, height;
} Capsule;

/* An axis-aligned bounding box. */
typedef struct {
    Vec3 min, max;
} Aabb;

typedef struct {
    bool is_box;
    uint32_t tag; /* chosen by the owner, to identify the collider */
    union {
        Box box;
        Capsule capsule;
    };
} Collider;

typedef struct {
    double distance; /* negative if the shapes overlap */
    Vec3 normal;     /* from the obstacle towards the mover */
} Separation;

typedef struct {
    double fraction; /* how much of the move can be made, from 0 to 1 */
    Vec3 normal;
} Hit;

Capsule sphere_at_foot(Vec3 foot, double radius);
Collider box_collider(const Box *box, uint32_t tag);
Collider capsule_collider(Capsule capsule, uint32_t tag);

/* Returns a capsule unchanged, or the largest capsule that fits in an upright box. */
Capsule inscribed_capsule(const Collider *shape);

Separation capsule_separation(const Collider *obstacle, Capsule mover);

/* Returns whether a straight move hits the obstacle, at any speed and however thin the obstacle is.
 * Grazing a surface is not a hit, and nor is moving out of an overlap. */
bool sweep(const Collider *obstacle, Capsule mover, Vec3 move, Hit *hit);

/* Returns whether the shapes overlap at any point of the move, including its start. */
bool sweep_overlaps(const Collider *obstacle, Capsule mover, Vec3 move);

/* These two take a mover of either shape. For two boxes that are apart corner to corner, the
 * separation is less than the true distance. */
Separation collider_separation(const Collider *obstacle, const Collider *mover);
bool sweep_collider(const Collider *obstacle, const Collider *mover, Vec3 move, Hit *hit);

/* Returns the normal of the most upward of a box's faces that meet at a contact. */
Vec3 box_most_upward_face(const Box *box, Vec3 normal);

/* Returns roughly where two shapes touch. Only x and z are meaningful. */
Vec3 contact_point(const Collider *obstacle, const Collider *mover, Vec3 normal);

/* Returns a capsule's foot, or a box's centre. */
static inline Vec3 *collider_position(Collider *obstacle) {
    return obstacle->is_box ? &obstacle->box.centre : &obstacle->capsule.foot;
}

Aabb box_aabb(const Box *box);
Aabb capsule_aabb(Capsule capsule);
Aabb sweep_aabb(Capsule mover, Vec3 move);
Aabb collider_aabb(const Collider *obstacle);
Aabb aabb_sweep(Aabb start, Vec3 move);
Aabb aabb_expand(Aabb aabb, double margin);
Aabb aabb_union(Aabb a, Aabb b);

static inline bool aabb_overlaps(const Aabb *a, const Aabb *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.z <= b->max.z &&
           b->min.z <= a->max.z && a->min.y <= b->max.y && b->min.y <= a->max.y;
}

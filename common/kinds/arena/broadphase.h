/* Finds the colliders near an arena's players and bodies, and sweeps a player or a body against
 * them. It allocates nothing; results go into the caller's ColliderSet. */
#pragma once

#include "common/kinds/arena/arena.h"
#include "common/motion/slide.h"

/* A collider's tag encodes an Entity: its type, and its index among those of that type. */
typedef enum { ENTITY_FIXED, ENTITY_DOOR, ENTITY_BUMPER, ENTITY_PLAYER, ENTITY_BODY } EntityType;

typedef struct {
    EntityType type;
    uint32_t index;
} Entity;

Entity entity_of_tag(uint32_t tag);

/* Returns the collider that the entity would have with its lowest point at `position`. */
Collider entity_collider_at(const ArenaSpec *spec, const ArenaState *arena, Entity entity,
                            Vec3 position);
Collider entity_collider(const ArenaSpec *spec, const ArenaState *arena, Entity entity);

/* Returns the entity's current shape. For a crate, this is the largest capsule inside it. */
Capsule entity_capsule(const ArenaSpec *spec, const ArenaState *arena, Entity entity);

bool entity_is_crate(const ArenaSpec *spec, Entity entity);

/* Returns true if a crate may sleep on the entity. Anything else might move out from under it. */
bool entity_is_static(const ArenaSpec *spec, const ArenaState *arena, Entity entity);

/* Wakes the bodies in the set that are above `height`. Call it when a crate has moved. */
void wake_neighbours(ArenaState *arena, const ColliderSet *colliders, double height);

/* Removes any rounding error between a point and the floor. */
Vec3 snap_to_floor(const ArenaSpec *spec, Vec3 foot);

typedef enum {
    QUERY_WALLS,
    QUERY_WALLS_AND_DOORWAYS, /* treats every door as shut */
    QUERY_ALL,
} QueryFilter;

/* Lists the colliders in a region, except for `self`, which is a player or a body. If they are too
 * many, the solids go in the set's tree. Only under revision 1 does the set overflow instead. */
void broadphase_query(const ArenaSpec *spec, const ArenaState *arena, Entity self, Aabb region,
                      QueryFilter filter, ColliderSet *colliders);

/* Lists the colliders that a player or a body could hit by moving `reach` in any direction. */
void broadphase_query_around(const ArenaSpec *spec, const ArenaState *arena, Entity self,
                             double reach, QueryFilter filter, ColliderSet *colliders);

/* Computes where a move would take a player or a body. The result's `foot` is its lowest point. */
Slide entity_slide(const ArenaSpec *spec, const ArenaState *arena, Entity entity, Vec3 move,
                   SlideStyle style, QueryFilter filter);

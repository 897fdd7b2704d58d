/* What stands in the way of an arena's players and bodies. */
#pragma once

#include "common/kinds/arena/arena.h"
#include "common/motion/slide.h"

/* An obstacle's tag says what it is, and which of those. */
typedef enum { ENTITY_FIXED, ENTITY_DOOR, ENTITY_BUMPER, ENTITY_PLAYER, ENTITY_BODY } EntityType;

typedef struct {
    EntityType type;
    uint32_t index;
} Entity;

Entity entity_of_tag(uint32_t tag);

/* Its shape, were its lowest point there. */
Collider entity_obstacle_at(const ArenaSpec *spec, const ArenaState *arena, Entity entity,
                            Vec3 position);
Collider entity_obstacle(const ArenaSpec *spec, const ArenaState *arena, Entity entity);

/* Its shape where it is now, with a crate rounded to the capsule that fits inside it. */
Capsule entity_capsule(const ArenaSpec *spec, const ArenaState *arena, Entity entity);

bool entity_is_crate(const ArenaSpec *spec, Entity entity);

/* Whether a crate may sleep on it. Anything else might go, and leave it hanging. */
bool entity_is_static(const ArenaSpec *spec, const ArenaState *arena, Entity entity);

/* For a crate that has moved: wakes those nearby that were above its lowest point. */
void wake_neighbours(ArenaState *arena, const ColliderSet *colliders, double height);

/* Takes away what rounding has left between a point and the floor. */
Vec3 snap_to_floor(const ArenaSpec *spec, Vec3 foot);

typedef enum {
    QUERY_WALLS,
    QUERY_WALLS_AND_DOORWAYS, /* as if every door were shut */
    QUERY_ALL,
} QueryFilter;

/* Lists what there is in a region, apart from `self`. */
void broadphase_query(const ArenaSpec *spec, const ArenaState *arena, Entity self, Aabb region,
                      QueryFilter filter, ColliderSet *colliders);

/* Lists what a player or a body could meet by moving `reach` in any direction. */
void broadphase_query_around(const ArenaSpec *spec, const ArenaState *arena, Entity self,
                             double reach, QueryFilter filter, ColliderSet *colliders);

/* Where a move would take a player or a body. The result's foot is its lowest point. */
Slide entity_slide(const ArenaSpec *spec, const ArenaState *arena, Entity entity, Vec3 move,
                   SlideStyle style, QueryFilter filter);

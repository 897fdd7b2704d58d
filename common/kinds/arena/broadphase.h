/* What stands in the way of an arena's players and bodies. */
#pragma once

#include "common/kinds/arena/arena.h"
#include "common/motion/slide.h"

/* An obstacle's tag says what it is, and which of those. */
typedef enum { THING_FIXED, THING_DOOR, THING_BUMPER, THING_PLAYER, THING_BODY } ThingType;

typedef struct {
    ThingType type;
    uint32_t index;
} Thing;

Thing thing_of_tag(uint32_t tag);

/* Its shape, were its lowest point there. */
Obstacle thing_at(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 position);
Obstacle thing_obstacle(const ArenaSpec *spec, const Arena *arena, Thing thing);

/* Its shape where it is now, with a crate rounded to the capsule that fits inside it. */
Capsule thing_shape(const ArenaSpec *spec, const Arena *arena, Thing thing);

bool thing_is_crate(const ArenaSpec *spec, Thing thing);

/* Whether a crate may sleep on it. Anything else might go, and leave it hanging. */
bool stays_put(const ArenaSpec *spec, const Arena *arena, Thing thing);

/* For a crate that has moved: wakes those nearby that were above its lowest point. */
void wake_neighbours(Arena *arena, const Nearby *nearby, double height);

/* Takes away what rounding has left between a point and the floor. */
Vec3 onto_floor(const ArenaSpec *spec, Vec3 foot);

typedef enum {
    GATHER_WALLS,
    GATHER_WALLS_AND_DOORWAYS, /* as if every door were shut */
    GATHER_ALL,
} Gathering;

/* Lists what there is in a region, apart from `self`. */
void surroundings_gather(const ArenaSpec *spec, const Arena *arena, Thing self, Extent region,
                         Gathering gathering, Nearby *nearby);

/* Lists what a player or a body could meet by moving `reach` in any direction. */
void surroundings_within(const ArenaSpec *spec, const Arena *arena, Thing self, double reach,
                         Gathering gathering, Nearby *nearby);

/* Where a move would take a player or a body. The result's foot is its lowest point. */
Slide thing_slide(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 move,
                  SlideStyle style, Gathering gathering);

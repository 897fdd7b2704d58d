/* What stands in the way of an arena's players and bodies. */
#pragma once

#include "common/arena/arena.h"
#include "common/motion/slide.h"

/* An obstacle's tag says what it is, and which of those. */
typedef enum { THING_FIXED, THING_DOOR, THING_BUMPER, THING_PLAYER, THING_BODY } ThingType;

typedef struct {
    ThingType type;
    uint32_t index;
} Thing;

uint32_t thing_tag(Thing thing);
Thing thing_of_tag(uint32_t tag);

/* The shape of a player, a body or a bumper, where it is now. */
Capsule thing_shape(const ArenaSpec *spec, const Arena *arena, Thing thing);

typedef enum {
    GATHER_WALLS,
    GATHER_WALLS_AND_DOORWAYS, /* as if every door were shut */
    GATHER_ALL,
} Gathering;

/* Lists what there is in a region, apart from `self`. */
void surroundings_gather(const ArenaSpec *spec, const Arena *arena, Thing self, Extent region,
                         Gathering gathering, Nearby *nearby);

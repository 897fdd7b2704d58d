#include "common/arena/surroundings.h"

enum { TAGS_PER_TYPE = 1 << 16 };

static const double BUMPER_HEIGHT = 1.2, MARGIN = 0.001;

uint32_t thing_tag(Thing thing) {
    return (uint32_t)thing.type * TAGS_PER_TYPE + thing.index;
}

Thing thing_of_tag(uint32_t tag) {
    if (tag == TAG_OF_BOUNDS) return (Thing){THING_FIXED, 0};
    return (Thing){(ThingType)(tag / TAGS_PER_TYPE), tag % TAGS_PER_TYPE};
}

Capsule thing_shape(const ArenaSpec *spec, const Arena *arena, Thing thing) {
    if (thing.type == THING_PLAYER)
        return sphere_on(arena->players[thing.index].mover.position, MOVER_RADIUS);
    if (thing.type == THING_BODY)
        return sphere_on(arena->bodies[thing.index].position,
                         arena_pieces(spec, PIECE_BODY)[thing.index].radius);
    /* Its round foot is sunk in the ground, so that it meets everything as an upright post. */
    const Piece *bumper = &arena_pieces(spec, PIECE_BUMPER)[thing.index];
    return (Capsule){vec_along(piece_position(bumper, arena->tick), VEC_UP, -bumper->radius),
                     bumper->radius, BUMPER_HEIGHT + 2 * bumper->radius};
}

static void gather_walls(const ArenaSpec *spec, const Arena *arena, const Extent *region,
                         Nearby *nearby) {
    const Level *level = &spec->level;
    uint32_t fixed = thing_tag((Thing){THING_FIXED, 0}), solid;
    if (level->has_floor && region->low.y <= 0)
        nearby_add(nearby, box_obstacle(&level_floor, fixed));
    for (size_t cursor = 0;
         !nearby->is_overfull && box_tree_next(&level->solid_tree, region, &cursor, &solid);)
        nearby_add(nearby, box_obstacle(&arena_pieces(spec, PIECE_SOLID)[solid].box, fixed));
    for (uint32_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        const Box *box = &arena_pieces(spec, PIECE_DOOR)[i].box;
        Extent extent = box_extent(box);
        if (!door_is_open(&arena->progress.doors[i], arena->tick) && extents_meet(&extent, region))
            nearby_add(nearby, box_obstacle(box, thing_tag((Thing){THING_DOOR, i})));
    }
}

static void add_if_near(Capsule shape, Thing thing, const Extent *region, Nearby *nearby) {
    Extent extent = capsule_extent(shape);
    if (extents_meet(&extent, region))
        nearby_add(nearby, capsule_obstacle(shape, thing_tag(thing)));
}

void surroundings_gather(const ArenaSpec *spec, const Arena *arena, Thing self, Capsule shape,
                         double reach, Gathering gathering, Nearby *nearby) {
    Extent region = extent_grown(capsule_extent(shape), reach + MARGIN);
    nearby_begin(nearby, spec->has_bounds && self.type == THING_PLAYER ? &spec->bounds : NULL);
    gather_walls(spec, arena, &region, nearby);
    if (gathering == GATHER_WALLS) return;
    const uint32_t counts[] = {[THING_BUMPER] = arena_count(spec, PIECE_BUMPER),
                               [THING_PLAYER] = MAX_MOVERS,
                               [THING_BODY] = arena_count(spec, PIECE_BODY)};
    for (ThingType type = THING_BUMPER; type <= THING_BODY; type++) {
        for (Thing thing = {type, 0}; thing.index < counts[type]; thing.index++) {
            if (type == self.type && thing.index == self.index) continue;
            if (type == THING_PLAYER && !arena->players[thing.index].is_present) continue;
            add_if_near(thing_shape(spec, arena, thing), thing, &region, nearby);
        }
    }
}

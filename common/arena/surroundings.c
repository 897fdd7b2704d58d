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
                         Gathering gathering, Nearby *nearby) {
    const Level *level = &spec->level;
    uint32_t fixed = thing_tag((Thing){THING_FIXED, 0}), solid;
    if (level->has_floor && region->low.y <= 0)
        nearby_add(nearby, box_obstacle(&level_floor, fixed));
    for (size_t cursor = 0;
         !nearby->is_overfull && box_tree_next(&level->solid_tree, region, &cursor, &solid);)
        nearby_add(nearby, box_obstacle(&arena_pieces(spec, PIECE_SOLID)[solid].box, fixed));
    for (uint32_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        const Piece *door = &arena_pieces(spec, PIECE_DOOR)[i];
        bool blocks = gathering == GATHER_WALLS_AND_DOORWAYS ||
                      !door_is_open(&arena->progress.doors[i], arena->tick);
        if (blocks && extents_meet(&door->extent, region))
            nearby_add(nearby, box_obstacle(&door->box, thing_tag((Thing){THING_DOOR, i})));
    }
}

/* Rules out most of what is far away, without working out where a bumper has swung to. */
static bool may_be_in(const ArenaSpec *spec, const Arena *arena, Thing thing, Extent region) {
    if (thing.type == THING_PLAYER) return arena->players[thing.index].is_present;
    if (thing.type == THING_BODY) return true;
    region.low.y = -INFINITY;
    region.high.y = INFINITY;
    return extents_meet(&arena_pieces(spec, PIECE_BUMPER)[thing.index].extent, &region);
}

void surroundings_gather(const ArenaSpec *spec, const Arena *arena, Thing self, Extent region,
                         Gathering gathering, Nearby *nearby) {
    region = extent_grown(region, MARGIN);
    nearby_begin(nearby, spec->has_bounds && self.type == THING_PLAYER ? &spec->bounds : NULL);
    gather_walls(spec, arena, &region, gathering, nearby);
    if (gathering != GATHER_ALL) return;
    const uint32_t counts[] = {[THING_BUMPER] = arena_count(spec, PIECE_BUMPER),
                               [THING_PLAYER] = MAX_MOVERS,
                               [THING_BODY] = arena_count(spec, PIECE_BODY)};
    for (ThingType type = THING_BUMPER; type <= THING_BODY; type++) {
        for (Thing thing = {type, 0}; thing.index < counts[type]; thing.index++) {
            if (type == self.type && thing.index == self.index) continue;
            if (!may_be_in(spec, arena, thing, region)) continue;
            Capsule shape = thing_shape(spec, arena, thing);
            Extent extent = capsule_extent(shape);
            if (extents_meet(&extent, &region))
                nearby_add(nearby, capsule_obstacle(shape, thing_tag(thing)));
        }
    }
}

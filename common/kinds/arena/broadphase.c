#include "common/kinds/arena/broadphase.h"

enum { TAGS_PER_TYPE = 1 << 16 };

static const double BUMPER_HEIGHT = 1.2, MARGIN = 0.001, ON_THE_FLOOR = 1e-9;

static uint32_t thing_tag(Thing thing) {
    return (uint32_t)thing.type * TAGS_PER_TYPE + thing.index;
}

Thing thing_of_tag(uint32_t tag) {
    if (tag == TAG_OF_BOUNDS) return (Thing){THING_FIXED, 0};
    return (Thing){(ThingType)(tag / TAGS_PER_TYPE), tag % TAGS_PER_TYPE};
}

/* The lowest point of a player, a body or a bumper. */
static Vec3 thing_position(const ArenaSpec *spec, const Arena *arena, Thing thing) {
    if (thing.type == THING_PLAYER) return arena->players[thing.index].mover.position;
    if (thing.type == THING_BODY) return arena->bodies[thing.index].position;
    return piece_position(&arena_pieces(spec, PIECE_BUMPER)[thing.index], arena->tick);
}

bool thing_is_crate(const ArenaSpec *spec, Thing thing) {
    return thing.type == THING_BODY && arena_pieces(spec, PIECE_BODY)[thing.index].is_crate;
}

/* For a crate, this is the cylinder that holds it however it is turned. */
static Capsule outline_at(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 position) {
    if (thing.type == THING_PLAYER)
        return (Capsule){position, MOVER_RADIUS,
                         greater(arena->players[thing.index].mover.height, 2 * MOVER_RADIUS)};
    const Piece *piece =
        &arena_pieces(spec, thing.type == THING_BODY ? PIECE_BODY : PIECE_BUMPER)[thing.index];
    if (thing.type == THING_BODY)
        return (Capsule){position, piece->radius,
                         piece->is_crate ? piece->size.y : 2 * piece->radius};
    /* A bumper's round foot is sunk in the ground, so that it meets everything as an upright post.
     */
    return (Capsule){vec_along(position, VEC_UP, -piece->radius), piece->radius,
                     BUMPER_HEIGHT + 2 * piece->radius};
}

Obstacle thing_at(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 position) {
    if (!thing_is_crate(spec, thing))
        return capsule_obstacle(outline_at(spec, arena, thing, position), thing_tag(thing));
    Box box = crate_box(&arena_pieces(spec, PIECE_BODY)[thing.index], position,
                        arena->bodies[thing.index].yaw);
    return box_obstacle(&box, thing_tag(thing));
}

Obstacle thing_obstacle(const ArenaSpec *spec, const Arena *arena, Thing thing) {
    return thing_at(spec, arena, thing, thing_position(spec, arena, thing));
}

Capsule thing_shape(const ArenaSpec *spec, const Arena *arena, Thing thing) {
    Obstacle shape = thing_obstacle(spec, arena, thing);
    Capsule rounded = capsule_within(&shape);
    if (shape.is_box) rounded.foot = thing_position(spec, arena, thing);
    return rounded;
}

bool stays_put(const ArenaSpec *spec, const Arena *arena, Thing thing) {
    return thing.type == THING_FIXED ||
           (thing_is_crate(spec, thing) && arena->bodies[thing.index].is_asleep);
}

void wake_neighbours(Arena *arena, const Nearby *nearby, double height) {
    for (size_t i = 0; i < nearby->count; i++) {
        Thing other = thing_of_tag(nearby->obstacles[i].tag);
        if (other.type == THING_BODY && arena->bodies[other.index].position.y > height + MARGIN)
            arena->bodies[other.index].is_asleep = false;
    }
}

Vec3 onto_floor(const ArenaSpec *spec, Vec3 foot) {
    if (spec->level.has_floor && fabs(foot.y) < ON_THE_FLOOR) foot.y = 0;
    return foot;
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

static void gather_if_in(const ArenaSpec *spec, const Arena *arena, Thing thing, Thing self,
                         const Extent *region, Nearby *nearby) {
    if (thing.type == self.type && thing.index == self.index) return;
    Vec3 at = thing_position(spec, arena, thing);
    Extent extent = capsule_extent(outline_at(spec, arena, thing, at));
    if (extents_meet(&extent, region)) nearby_add(nearby, thing_at(spec, arena, thing, at));
}

/* Rules out most bumpers without working out where they have swung to. */
static bool bumper_may_be_in(const Piece *bumper, Extent region) {
    region.low.y = -INFINITY;
    region.high.y = INFINITY;
    return extents_meet(&bumper->extent, &region);
}

/* A bit for each seat. It has no branches, which a crowd would make unpredictable. */
static uint32_t players_near(const Arena *arena, const Extent *region) {
    Extent reach = extent_grown(*region, MOVER_RADIUS + MARGIN);
    uint32_t seats = 0;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        const Player *player = &arena->players[seat];
        Vec3 at = player->mover.position;
        seats |= (uint32_t)(player->is_present & (at.x >= reach.low.x) & (at.x <= reach.high.x) &
                            (at.z >= reach.low.z) & (at.z <= reach.high.z))
                 << seat;
    }
    return seats;
}

void surroundings_gather(const ArenaSpec *spec, const Arena *arena, Thing self, Extent region,
                         Gathering gathering, Nearby *nearby) {
    region = extent_grown(region, MARGIN);
    nearby_begin(nearby, spec->has_bounds && self.type == THING_PLAYER ? &spec->bounds : NULL);
    gather_walls(spec, arena, &region, gathering, nearby);
    if (gathering != GATHER_ALL) return;
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BUMPER); i++)
        if (bumper_may_be_in(&arena_pieces(spec, PIECE_BUMPER)[i], region))
            gather_if_in(spec, arena, (Thing){THING_BUMPER, i}, self, &region, nearby);
    for (uint32_t seats = players_near(arena, &region); seats; seats &= seats - 1)
        gather_if_in(spec, arena, (Thing){THING_PLAYER, (uint32_t)__builtin_ctz(seats)}, self,
                     &region, nearby);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++)
        gather_if_in(spec, arena, (Thing){THING_BODY, i}, self, &region, nearby);
}

static Capsule outline_of(const ArenaSpec *spec, const Arena *arena, Thing thing) {
    return outline_at(spec, arena, thing, thing_position(spec, arena, thing));
}

void surroundings_within(const ArenaSpec *spec, const Arena *arena, Thing self, double reach,
                         Gathering gathering, Nearby *nearby) {
    surroundings_gather(spec, arena, self,
                        extent_grown(capsule_extent(outline_of(spec, arena, self)), reach),
                        gathering, nearby);
}

Slide thing_slide(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 move,
                  SlideStyle style, Gathering gathering) {
    Nearby nearby;
    Obstacle shape = thing_obstacle(spec, arena, thing);
    Vec3 from = thing_position(spec, arena, thing);
    surroundings_within(spec, arena, thing, vec_length(move), gathering, &nearby);
    if (nearby.is_overfull) {
        /* With too much around it to slide among, it can still go straight, and so get away. */
        surroundings_gather(spec, arena, thing, sweep_extent(outline_of(spec, arena, thing), move),
                            gathering, &nearby);
        Slide straight = {.foot = *obstacle_place(&shape)};
        bool is_stuck = nearby.is_overfull || slide_advance(&nearby, shape, &straight, move);
        return (Slide){.foot = is_stuck ? from : vec_add(from, move), .is_stuck = is_stuck};
    }
    Slide result = slide_shape(&nearby, shape, move, style);
    if (shape.is_box) result.foot.y = from.y + (result.foot.y - shape.box.centre.y);
    result.foot = onto_floor(spec, result.foot);
    return result;
}

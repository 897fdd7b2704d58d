#include "common/kinds/arena/broadphase.h"

#include "common/base/work.h"

enum { TAGS_PER_TYPE = 1 << 16 };
enum { QUERY_WORK = 150, AABB_WORK = 3, ENTITY_WORK = 8, ROTATION_WORK = 40 };

_Static_assert(1 + MAX_DOORS + MAX_BUMPERS + MAX_POSES <= MAX_COLLIDERS,
               "only solids can overflow a ColliderSet");

static const double BUMPER_HEIGHT = 1.2, MARGIN = 0.001, FLOOR_SNAP_DISTANCE = 1e-9;

static uint32_t entity_tag(Entity entity) {
    return (uint32_t)entity.type * TAGS_PER_TYPE + entity.index;
}

Entity entity_of_tag(uint32_t tag) {
    if (tag == BOUNDS_TAG) return (Entity){ENTITY_FIXED, 0};
    return (Entity){(EntityType)(tag / TAGS_PER_TYPE), tag % TAGS_PER_TYPE};
}

/* Returns the lowest point of a player, a body or a bumper. */
static Vec3 entity_position(const ArenaSpec *spec, const ArenaState *arena, Entity entity) {
    if (entity.type == ENTITY_PLAYER) return arena->players[entity.index].mover.position;
    if (entity.type == ENTITY_BODY) return arena->bodies[entity.index].position;
    work_add(ROTATION_WORK);
    return piece_position(&arena_pieces(spec, PIECE_BUMPER)[entity.index], arena->tick);
}

bool entity_is_crate(const ArenaSpec *spec, Entity entity) {
    return entity.type == ENTITY_BODY && arena_pieces(spec, PIECE_BODY)[entity.index].is_crate;
}

/* For a crate, the result encloses it at any yaw. */
static Capsule bounding_capsule_at(const ArenaSpec *spec, const ArenaState *arena, Entity entity,
                                   Vec3 position) {
    if (entity.type == ENTITY_PLAYER)
        return (Capsule){position, MOVER_RADIUS,
                         max_real(arena->players[entity.index].mover.height, 2 * MOVER_RADIUS)};
    const Piece *piece =
        &arena_pieces(spec, entity.type == ENTITY_BODY ? PIECE_BODY : PIECE_BUMPER)[entity.index];
    if (entity.type == ENTITY_BODY)
        return (Capsule){position, piece->radius,
                         piece->is_crate ? piece->size.y : 2 * piece->radius};
    /* A bumper's rounded end is sunk in the ground, so that it collides as an upright post. */
    return (Capsule){vec_mul_add(position, VEC_UP, -piece->radius), piece->radius,
                     BUMPER_HEIGHT + 2 * piece->radius};
}

Collider entity_collider_at(const ArenaSpec *spec, const ArenaState *arena, Entity entity,
                            Vec3 position) {
    if (!entity_is_crate(spec, entity))
        return capsule_collider(bounding_capsule_at(spec, arena, entity, position),
                                entity_tag(entity));
    work_add(ROTATION_WORK);
    Box box = crate_box(&arena_pieces(spec, PIECE_BODY)[entity.index], position,
                        arena->bodies[entity.index].yaw);
    return box_collider(&box, entity_tag(entity));
}

Collider entity_collider(const ArenaSpec *spec, const ArenaState *arena, Entity entity) {
    return entity_collider_at(spec, arena, entity, entity_position(spec, arena, entity));
}

Capsule entity_capsule(const ArenaSpec *spec, const ArenaState *arena, Entity entity) {
    Collider shape = entity_collider(spec, arena, entity);
    Capsule rounded = inscribed_capsule(&shape);
    if (shape.is_box) rounded.foot = entity_position(spec, arena, entity);
    return rounded;
}

bool entity_is_static(const ArenaSpec *spec, const ArenaState *arena, Entity entity) {
    return entity.type == ENTITY_FIXED ||
           (entity_is_crate(spec, entity) && arena->bodies[entity.index].is_asleep);
}

void wake_neighbours(ArenaState *arena, const ColliderSet *colliders, double height) {
    for (size_t i = 0; i < colliders->count; i++) {
        Entity other = entity_of_tag(colliders->colliders[i].tag);
        if (other.type == ENTITY_BODY && arena->bodies[other.index].position.y > height + MARGIN)
            arena->bodies[other.index].is_asleep = false;
    }
}

Vec3 snap_to_floor(const ArenaSpec *spec, Vec3 foot) {
    if (spec->level.has_floor && fabs(foot.y) < FLOOR_SNAP_DISTANCE) foot.y = 0;
    return foot;
}

static Collider solid_collider(const void *spec, uint32_t solid) {
    return box_collider(&arena_pieces(spec, PIECE_SOLID)[solid].box,
                        entity_tag((Entity){ENTITY_FIXED, 0}));
}

static void add_walls(const ArenaSpec *spec, const ArenaState *arena, const Aabb *region,
                      QueryFilter filter, ColliderSet *colliders) {
    const Level *level = &spec->level;
    uint32_t solid;
    if (level->has_floor && region->min.y <= 0)
        collider_set_add(colliders,
                         box_collider(&level_floor, entity_tag((Entity){ENTITY_FIXED, 0})));
    for (size_t cursor = 0; !colliders->tree.bvh && !colliders->overflowed &&
                            bvh_next(&level->solid_bvh, region, &cursor, &solid);)
        collider_set_add(colliders, solid_collider(spec, solid));
    work_add((uint64_t)AABB_WORK * arena_count(spec, PIECE_DOOR));
    for (uint32_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        const Piece *door = &arena_pieces(spec, PIECE_DOOR)[i];
        bool blocks = filter == QUERY_WALLS_AND_DOORWAYS ||
                      !door_is_open(&arena->progress.doors[i], arena->tick);
        if (blocks && aabb_overlaps(&door->aabb, region))
            collider_set_add(colliders,
                             box_collider(&door->box, entity_tag((Entity){ENTITY_DOOR, i})));
    }
}

static void add_if_in_region(const ArenaSpec *spec, const ArenaState *arena, Entity entity,
                             Entity self, const Aabb *region, ColliderSet *colliders) {
    if (entity.type == self.type && entity.index == self.index) return;
    work_add(ENTITY_WORK);
    Vec3 at = entity_position(spec, arena, entity);
    Aabb extent = capsule_aabb(bounding_capsule_at(spec, arena, entity, at));
    if (aabb_overlaps(&extent, region))
        collider_set_add(colliders, entity_collider_at(spec, arena, entity, at));
}

/* Rules out most bumpers without computing their current positions. */
static bool bumper_may_be_in(const Piece *bumper, Aabb region) {
    region.min.y = -INFINITY;
    region.max.y = INFINITY;
    return aabb_overlaps(&bumper->aabb, &region);
}

/* Returns a bit for each seat. It avoids branches, which a crowd would make unpredictable. */
static uint32_t players_near(const ArenaState *arena, const Aabb *region) {
    Aabb reach = aabb_expand(*region, MOVER_RADIUS + MARGIN);
    uint32_t seats = 0;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        const Player *player = &arena->players[seat];
        Vec3 at = player->mover.position;
        seats |= (uint32_t)(player->is_present & (at.x >= reach.min.x) & (at.x <= reach.max.x) &
                            (at.z >= reach.min.z) & (at.z <= reach.max.z))
                 << seat;
    }
    return seats;
}

/* A scene may start a body outside the bounds. It can then only come closer to them, so the result
 * may point at `widened`. */
static const Aabb *bounds_for(const ArenaSpec *spec, const ArenaState *arena, Entity entity,
                              Aabb *widened) {
    if (!spec->has_bounds) return NULL;
    if (entity.type == ENTITY_PLAYER) return &spec->bounds;
    if (!spec->rules.bounds_hold_bodies) return NULL;
    /* The tolerance covers rounding, which is coarsest in the poses that clients predict from. */
    Aabb bounds = aabb_expand(spec->bounds, OVERLAP_TOLERANCE);
    Vec3 at = vec_xz(arena->bodies[entity.index].position);
    if (aabb_overlaps(&bounds, &(Aabb){at, at})) return &spec->bounds;
    *widened = (Aabb){vec_min(spec->bounds.min, at), vec_max(spec->bounds.max, at)};
    return widened;
}

static void add_colliders(const ArenaSpec *spec, const ArenaState *arena, Entity self, Aabb region,
                          QueryFilter filter, ColliderSet *colliders) {
    work_add(QUERY_WORK);
    add_walls(spec, arena, &region, filter, colliders);
    if (filter != QUERY_ALL) return;
    work_add((uint64_t)AABB_WORK * arena_count(spec, PIECE_BUMPER));
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BUMPER); i++)
        if (bumper_may_be_in(&arena_pieces(spec, PIECE_BUMPER)[i], region))
            add_if_in_region(spec, arena, (Entity){ENTITY_BUMPER, i}, self, &region, colliders);
    for (uint32_t seats = players_near(arena, &region); seats; seats &= seats - 1)
        add_if_in_region(spec, arena, (Entity){ENTITY_PLAYER, (uint32_t)__builtin_ctz(seats)}, self,
                         &region, colliders);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++)
        add_if_in_region(spec, arena, (Entity){ENTITY_BODY, i}, self, &region, colliders);
}

void broadphase_query(const ArenaSpec *spec, const ArenaState *arena, Entity self, Aabb region,
                      QueryFilter filter, ColliderSet *colliders) {
    region = aabb_expand(region, MARGIN);
    collider_set_init(colliders, NULL);
    const Aabb *bounds = colliders->bounds = bounds_for(spec, arena, self, &colliders->own_bounds);
    add_colliders(spec, arena, self, region, filter, colliders);
    if (!colliders->overflowed || !spec->rules.allows_dense_solids) return;
    collider_set_init(colliders, NULL);
    colliders->bounds = bounds;
    colliders->tree = (ColliderTree){&spec->level.solid_bvh, spec, solid_collider};
    add_colliders(spec, arena, self, region, filter, colliders);
}

static Capsule bounding_capsule(const ArenaSpec *spec, const ArenaState *arena, Entity entity) {
    return bounding_capsule_at(spec, arena, entity, entity_position(spec, arena, entity));
}

void broadphase_query_around(const ArenaSpec *spec, const ArenaState *arena, Entity self,
                             double reach, QueryFilter filter, ColliderSet *colliders) {
    broadphase_query(spec, arena, self,
                     aabb_expand(capsule_aabb(bounding_capsule(spec, arena, self)), reach), filter,
                     colliders);
}

Slide entity_slide(const ArenaSpec *spec, const ArenaState *arena, Entity entity, Vec3 move,
                   SlideStyle style, QueryFilter filter) {
    ColliderSet colliders;
    Collider shape = entity_collider(spec, arena, entity);
    Vec3 from = entity_position(spec, arena, entity);
    broadphase_query_around(spec, arena, entity, vec_length(move), filter, &colliders);
    if (colliders.overflowed) {
        /* There are too many colliders to slide among. A straight move still lets it get away. */
        broadphase_query(spec, arena, entity,
                         sweep_aabb(bounding_capsule(spec, arena, entity), move), filter,
                         &colliders);
        Slide straight = {.foot = *collider_position(&shape)};
        bool is_stuck = colliders.overflowed || slide_advance(&colliders, shape, &straight, move);
        return (Slide){.foot = is_stuck ? from : vec_add(from, move), .is_stuck = is_stuck};
    }
    Slide result = slide_collider(&colliders, shape, move, style);
    if (shape.is_box) result.foot.y = from.y + (result.foot.y - shape.box.centre.y);
    result.foot = snap_to_floor(spec, result.foot);
    return result;
}

#include "common/kinds/arena/spawn.h"

#include "common/base/work.h"
#include "common/math/pose.h"
#include "common/motion/walker.h"

/* Every body may need to respawn in every tick, so bodies get fewer attempts. */
enum { PLAYER_SPAWN_ATTEMPTS = 96, BODY_SPAWN_ATTEMPTS = 12 };
enum { HAZARD_WORK = 3 };

/* The places to try lie on a golden-angle spiral, which fills a disc evenly. */
static const double GOLDEN_ANGLE = 137.5, SPACING_IN_RADII = 1.3, TOUCHING = -1e-6;

bool arena_hits_hazard(const ArenaSpec *spec, Capsule shape, Vec3 move) {
    Capsule probe = hazard_probe(shape);
    Aabb region = sweep_aabb(probe, move);
    work_add((uint64_t)HAZARD_WORK * arena_count(spec, PIECE_HAZARD));
    for (size_t i = 0; i < arena_count(spec, PIECE_HAZARD) && !work_is_over_limit(); i++) {
        const Piece *hazard = &arena_pieces(spec, PIECE_HAZARD)[i];
        if (!aabb_overlaps(&hazard->aabb, &region)) continue;
        Collider box = box_collider(&hazard->box, 0);
        if (sweep_overlaps(&box, probe, move)) return true;
    }
    return false;
}

static bool is_free(const ArenaSpec *spec, const ArenaState *arena, Entity entity, Vec3 place) {
    ColliderSet colliders;
    Collider shape = entity_collider_at(spec, arena, entity, place);
    broadphase_query(spec, arena, entity, collider_aabb(&shape), QUERY_ALL, &colliders);
    for (const Collider *other = colliders.colliders; other < colliders.colliders + colliders.count;
         other++)
        if (entity_of_tag(other->tag).type != ENTITY_FIXED &&
            collider_separation(other, &shape).distance < TOUCHING)
            return false;
    return true;
}

static bool is_over_ground(const ArenaSpec *spec, Vec3 place) {
    const double probe_radius = 0.1, depth = 1;
    Hit hit;
    return level_sweep(&spec->level, sphere_at_foot(place, probe_radius), vec(0, -depth, 0), &hit);
}

static Vec3 find_place(const ArenaSpec *spec, const ArenaState *arena, Entity entity, Vec3 home) {
    Capsule start = entity_capsule(spec, arena, entity);
    start.foot = home;
    bool can_fall = entity.type == ENTITY_BODY || controller_walks(spec->controller);
    bool needs_ground = can_fall && is_over_ground(spec, home);
    Collider shape = entity_collider_at(spec, arena, entity, home);
    int places = entity.type == ENTITY_PLAYER ? PLAYER_SPAWN_ATTEMPTS : BODY_SPAWN_ATTEMPTS;
    for (int i = 0; i < places && !work_is_over_limit(); i++) {
        double distance = SPACING_IN_RADII * start.radius * sqrt(i);
        Vec3 move = vec_rotate_y(vec(-distance, 0, 0), GOLDEN_ANGLE * i);
        ColliderSet walls;
        broadphase_query(spec, arena, entity, aabb_expand(collider_aabb(&shape), distance),
                         QUERY_WALLS_AND_DOORWAYS, &walls);
        Vec3 place = slide_collider(&walls, shape, move, SLIDE_FLAT).foot;
        place.y = home.y;
        if (is_inside_world(place) && is_free(spec, arena, entity, place) &&
            !arena_hits_hazard(spec, start, vec_sub(place, home)) &&
            (!needs_ground || is_over_ground(spec, place)))
            return place;
    }
    /* No place is free. That is acceptable, because things that overlap can still move apart. */
    return home;
}

static void spawn_player(const ArenaSpec *spec, ArenaState *arena, Entity entity) {
    Player *player = &arena->players[entity.index];
    Mover *mover = &player->mover;
    /* The spawn has room for the authored height. A mover that is tuned taller grows from there. */
    *mover = (Mover){.input = mover->input,
                     .height = min_real(spec->values.height, arena->values.height)};
    mover->position =
        find_place(spec, arena, entity, spec->spawns[entity.index % spec->spawn_count]);
    player->teleports = (uint8_t)((player->teleports + 1) % TELEPORT_COUNT_WRAP);
    if (spec->controller != CONTROLLER_WALKER) return;
    ColliderSet colliders;
    broadphase_query_around(spec, arena, entity, walker_query_radius(mover, &arena->values),
                            QUERY_ALL, &colliders);
    walker_find_ground(mover, &arena->values, &colliders);
}

void arena_spawn(const ArenaSpec *spec, ArenaState *arena, Entity entity) {
    if (entity.type == ENTITY_PLAYER) {
        spawn_player(spec, arena, entity);
        return;
    }
    Body *body = &arena->bodies[entity.index];
    const Piece *piece = &arena_pieces(spec, PIECE_BODY)[entity.index];
    *body = (Body){.position = piece->at,
                   .teleports = (uint8_t)((body->teleports + 1) % TELEPORT_COUNT_WRAP),
                   .yaw = degrees_wrap(piece->yaw)};
    body->position = find_place(spec, arena, entity, piece->at);
}

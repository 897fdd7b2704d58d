#include "common/kinds/arena/spawn.h"

#include "common/motion/pose.h"
#include "common/motion/walker.h"

/* Every body may need a place in every tick, so they get fewer tries. */
enum { PLACES_FOR_A_PLAYER = 96, PLACES_FOR_A_BODY = 12 };

/* Places lie on a spiral like a sunflower's seeds, which fills a disc evenly. */
static const double GOLDEN_ANGLE = 137.5, SPACING_IN_RADII = 1.3, TOUCHING = -1e-6;

bool meets_hazard(const ArenaSpec *spec, Capsule shape, Vec3 move) {
    Capsule feeler = hazard_feeler(shape);
    Extent region = sweep_extent(feeler, move);
    for (size_t i = 0; i < arena_count(spec, PIECE_HAZARD); i++) {
        const Piece *hazard = &arena_pieces(spec, PIECE_HAZARD)[i];
        if (!extents_meet(&hazard->extent, &region)) continue;
        Obstacle box = box_obstacle(&hazard->box, 0);
        if (sweep_touches(&box, feeler, move)) return true;
    }
    return false;
}

static bool is_free(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 place) {
    Nearby nearby;
    Obstacle shape = thing_at(spec, arena, thing, place);
    surroundings_gather(spec, arena, thing, obstacle_extent(&shape), GATHER_ALL, &nearby);
    for (const Obstacle *other = nearby.obstacles; other < nearby.obstacles + nearby.count; other++)
        if (thing_of_tag(other->tag).type != THING_FIXED &&
            gap_between(other, &shape).distance < TOUCHING)
            return false;
    return true;
}

static bool is_over_ground(const ArenaSpec *spec, Vec3 place) {
    const double probe_radius = 0.1, depth = 1;
    Hit hit;
    return level_sweep(&spec->level, sphere_on(place, probe_radius), vec(0, -depth, 0), &hit);
}

static Vec3 find_place(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 home) {
    Capsule start = thing_shape(spec, arena, thing);
    start.foot = home;
    bool can_fall = thing.type == THING_BODY || controller_walks(spec->controller);
    bool needs_ground = can_fall && is_over_ground(spec, home);
    Obstacle shape = thing_at(spec, arena, thing, home);
    int places = thing.type == THING_PLAYER ? PLACES_FOR_A_PLAYER : PLACES_FOR_A_BODY;
    for (int i = 0; i < places; i++) {
        double distance = SPACING_IN_RADII * start.radius * sqrt(i);
        Vec3 move = vec_yawed(vec(-distance, 0, 0), GOLDEN_ANGLE * i);
        Nearby walls;
        surroundings_gather(spec, arena, thing, extent_grown(obstacle_extent(&shape), distance),
                            GATHER_WALLS_AND_DOORWAYS, &walls);
        Vec3 place = slide_shape(&walls, shape, move, SLIDE_FLAT).foot;
        place.y = home.y;
        if (is_within_reach(place) && is_free(spec, arena, thing, place) &&
            !meets_hazard(spec, start, vec_sub(place, home)) &&
            (!needs_ground || is_over_ground(spec, place)))
            return place;
    }
    /* Things that overlap can still move apart. */
    return home;
}

static void spawn_player(const ArenaSpec *spec, Arena *arena, Thing thing) {
    Player *player = &arena->players[thing.index];
    Mover *mover = &player->mover;
    /* Its spawn is known to have room for the author's height, and it grows from there. */
    *mover =
        (Mover){.held = mover->held, .height = lesser(spec->values.height, arena->values.height)};
    mover->position = find_place(spec, arena, thing, spec->spawns[thing.index % spec->spawn_count]);
    player->warps = (uint8_t)((player->warps + 1) % WARP_COUNTS);
    if (spec->controller != CONTROLLER_WALKER) return;
    Nearby nearby;
    surroundings_within(spec, arena, thing, walker_reach(mover, &arena->values), GATHER_ALL,
                        &nearby);
    walker_settle(mover, &arena->values, &nearby);
}

void spawn(const ArenaSpec *spec, Arena *arena, Thing thing) {
    if (thing.type == THING_PLAYER) {
        spawn_player(spec, arena, thing);
        return;
    }
    Body *body = &arena->bodies[thing.index];
    const Piece *piece = &arena_pieces(spec, PIECE_BODY)[thing.index];
    *body = (Body){.warps = (uint8_t)((body->warps + 1) % WARP_COUNTS),
                   .yaw = degrees_wrapped(piece->yaw)};
    body->position = find_place(spec, arena, thing, piece->at);
}

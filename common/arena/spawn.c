#include "common/arena/spawn.h"

#include "common/motion/pose.h"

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

static bool is_free(const ArenaSpec *spec, const Arena *arena, Thing thing, Capsule shape) {
    Nearby nearby;
    surroundings_gather(spec, arena, thing, capsule_extent(shape), GATHER_ALL, &nearby);
    for (const Obstacle *other = nearby.obstacles; other < nearby.obstacles + nearby.count; other++)
        if (thing_of_tag(other->tag).type != THING_FIXED &&
            gap_to(other, shape).distance < TOUCHING)
            return false;
    return true;
}

static Vec3 find_place(const ArenaSpec *spec, const Arena *arena, Thing thing, Capsule start) {
    int places = thing.type == THING_PLAYER ? PLACES_FOR_A_PLAYER : PLACES_FOR_A_BODY;
    for (int i = 0; i < places; i++) {
        double distance = SPACING_IN_RADII * start.radius * sqrt(i);
        Vec3 move = vec_yawed(vec(-distance, 0, 0), GOLDEN_ANGLE * i);
        Nearby walls;
        surroundings_gather(spec, arena, thing, extent_grown(capsule_extent(start), distance),
                            GATHER_WALLS_AND_DOORWAYS, &walls);
        Capsule tried = start;
        tried.foot = slide(&walls, start, move, SLIDE_FLAT).foot;
        if (is_within_reach(tried.foot) && is_free(spec, arena, thing, tried) &&
            !meets_hazard(spec, start, vec_sub(tried.foot, start.foot)))
            return tried.foot;
    }
    /* Things that overlap can still move apart. */
    return start.foot;
}

void spawn(const ArenaSpec *spec, Arena *arena, Thing thing) {
    Capsule start = thing_shape(spec, arena, thing);
    if (thing.type == THING_PLAYER) {
        Player *player = &arena->players[thing.index];
        start.foot = spec->spawns[thing.index % spec->spawn_count];
        player->mover =
            (Mover){.position = find_place(spec, arena, thing, start), .held = player->mover.held};
        player->warps = (uint8_t)((player->warps + 1) % WARP_COUNTS);
    } else {
        Body *body = &arena->bodies[thing.index];
        start.foot = arena_pieces(spec, PIECE_BODY)[thing.index].at;
        *body = (Body){.position = find_place(spec, arena, thing, start),
                       .warps = (uint8_t)((body->warps + 1) % WARP_COUNTS)};
    }
}

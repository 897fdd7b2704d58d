#include "common/arena/physics.h"

#include "common/arena/contacts.h"
#include "common/motion/force.h"

/* A surface that faces further up than this can be rested on. */
static const double LEAST_GROUND_TILT = 0.7;
static const double ON_THE_FLOOR = 1e-9;

static Slide slide_thing(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 move,
                         Gathering gathering) {
    Nearby nearby;
    Capsule shape = thing_shape(spec, arena, thing);
    surroundings_gather(spec, arena, thing, shape, vec_length(move), gathering, &nearby);
    Slide result =
        slide(&nearby, shape, move, thing.type == THING_PLAYER ? SLIDE_FLAT : SLIDE_FREELY);
    if (spec->level.has_floor && fabs(result.foot.y) < ON_THE_FLOOR) result.foot.y = 0;
    return result;
}

static void move_player(const ArenaSpec *spec, Arena *arena, uint32_t seat) {
    Thing thing = {THING_PLAYER, seat};
    Mover *mover = &arena->players[seat].mover;
    if (vec_is_zero(mover->velocity)) return;
    Slide moved =
        slide_thing(spec, arena, thing, vec_scale(mover->velocity, TICK_SECONDS), GATHER_ALL);
    mover->position = moved.foot;
    for (size_t i = 0; i < moved.contact_count; i++)
        contact_resolve(spec, arena, thing, moved.contacts[i]);
}

static void move_body(const ArenaSpec *spec, Arena *arena, uint32_t index) {
    Thing thing = {THING_BODY, index};
    Body *body = &arena->bodies[index];
    body->velocity = force_step_velocity(body->velocity, &VEC_ZERO, GRAVITY, 0);
    Slide moved =
        slide_thing(spec, arena, thing, vec_scale(body->velocity, TICK_SECONDS), GATHER_ALL);
    body->position = moved.foot;
    body->is_grounded = false;
    bool ground_is_fixed = false;
    for (const Contact *contact = moved.contacts; contact < moved.contacts + moved.contact_count;
         contact++) {
        contact_resolve(spec, arena, thing, *contact);
        if (contact->normal.y < LEAST_GROUND_TILT) continue;
        body->is_grounded = true;
        ground_is_fixed |= thing_of_tag(contact->tag).type == THING_FIXED;
    }
    double friction = body->is_grounded ? arena_pieces(spec, PIECE_BODY)[index].friction : 0;
    body->velocity = vec_approach(body->velocity, VEC_ZERO, friction * TICK_SECONDS);
    /* Anything else that it lay on might go, and leave it hanging. */
    body->is_asleep = ground_is_fixed && vec_is_zero(body->velocity);
}

/* A bumper goes where it must. What it cannot push aside, for a wall, it passes through. */
static void bump(const ArenaSpec *spec, Arena *arena, const Obstacle *bumper, Thing thing,
                 Vec3 *position) {
    Gap gap = gap_to(bumper, thing_shape(spec, arena, thing));
    Vec3 away = vec_unit(vec_flat(gap.normal));
    if (gap.distance >= 0 || vec_is_zero(away)) return;
    *position = slide_thing(spec, arena, thing, vec_scale(away, -gap.distance), GATHER_WALLS).foot;
    contact_resolve(spec, arena, thing, (Contact){away, bumper->tag});
}

static void swing_bumper(const ArenaSpec *spec, Arena *arena, uint32_t index) {
    Thing thing = {THING_BUMPER, index};
    Obstacle bumper = capsule_obstacle(thing_shape(spec, arena, thing), thing_tag(thing));
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++)
        bump(spec, arena, &bumper, (Thing){THING_BODY, i}, &arena->bodies[i].position);
    for (uint32_t i = 0; i < MAX_MOVERS; i++)
        if (arena->players[i].is_present)
            bump(spec, arena, &bumper, (Thing){THING_PLAYER, i}, &arena->players[i].mover.position);
}

void physics_step(const ArenaSpec *spec, Arena *arena, uint32_t steered_seat) {
    arena->tick++;
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BUMPER); i++)
        if (piece_swings(&arena_pieces(spec, PIECE_BUMPER)[i])) swing_bumper(spec, arena, i);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++)
        if (!arena->bodies[i].is_asleep) move_body(spec, arena, i);
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        if (!arena->players[seat].is_present) continue;
        if (steered_seat == EVERY_SEAT || steered_seat == seat)
            mover_steer(&arena->players[seat].mover, spec->controller, &arena->values);
        move_player(spec, arena, seat);
    }
}

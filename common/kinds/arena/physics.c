#include "common/kinds/arena/physics.h"

#include "common/kinds/arena/ball.h"
#include "common/kinds/arena/contacts.h"
#include "common/kinds/arena/crate.h"
#include "common/motion/rigid_walker.h"
#include "common/motion/units.h"
#include "common/motion/walker.h"

static void travel(const ArenaSpec *spec, Arena *arena, Thing player) {
    Mover *mover = &arena->players[player.index].mover;
    if (vec_is_zero(mover->velocity)) return;
    Slide moved =
        thing_slide(spec, arena, player, vec_scale(mover->velocity, TICK_SECONDS),
                    controller_walks(spec->controller) ? SLIDE_FREELY : SLIDE_FLAT, GATHER_ALL);
    mover->position = moved.foot;
    if (moved.is_stuck) mover->velocity = mover->glide = VEC_ZERO;
    double rise = mover->velocity.y;
    contacts_resolve(spec, arena, player, moved.contacts, moved.contact_count);
    if (spec->controller == CONTROLLER_RIGID_WALKER) rigid_walker_limit_rise(mover, rise);
}

static void walk(const ArenaSpec *spec, Arena *arena, Thing player) {
    Mover *mover = &arena->players[player.index].mover;
    MoverValues values = arena->values;
    Nearby nearby;
    surroundings_within(spec, arena, player, walker_reach(mover, &values), GATHER_ALL, &nearby);
    if (nearby.is_overfull) {
        /* With too much around it to take in at speed, it picks its way. */
        walker_hold_back(&values);
        surroundings_within(spec, arena, player, walker_reach(mover, &values), GATHER_ALL, &nearby);
    }
    Stride stride = walker_step(mover, &values, &nearby);
    mover->position = onto_floor(spec, mover->position);
    for (const Contact *touch = stride.touches; touch < stride.touches + stride.touch_count;
         touch++) {
        Thing other = thing_of_tag(touch->tag);
        if (other.type == THING_BODY)
            body_push(spec, arena, other.index, stride.push, touch->point);
        if (other.type == THING_BUMPER) contacts_resolve(spec, arena, player, touch, 1);
    }
}

static void steer(const ArenaSpec *spec, Arena *arena, Thing player) {
    Mover *mover = &arena->players[player.index].mover;
    if (spec->controller != CONTROLLER_RIGID_WALKER) {
        mover_steer(mover, spec->controller, &arena->values);
        return;
    }
    Nearby nearby;
    surroundings_within(spec, arena, player, rigid_walker_reach(mover, &arena->values), GATHER_ALL,
                        &nearby);
    rigid_walker_steer(mover, &arena->values, &nearby);
}

static void step_player(const ArenaSpec *spec, Arena *arena, Thing player, bool is_steered) {
    if (is_steered && spec->controller == CONTROLLER_WALKER) {
        walk(spec, arena, player);
        return;
    }
    if (is_steered) steer(spec, arena, player);
    travel(spec, arena, player);
}

typedef struct {
    Obstacle posts[MAX_BUMPERS];
    size_t count;
} Swingers;

/* A bumper goes where it must. What it cannot push aside, for a wall, it passes through. Of several
 * at once only the deepest pushes, which bounds the work of a tick. Gives true if one did. */
static bool bump(const ArenaSpec *spec, Arena *arena, const Swingers *swingers, Thing thing,
                 Vec3 *position) {
    if (swingers->count == 0) return false;
    Obstacle shape = thing_obstacle(spec, arena, thing);
    Contact contact = {0};
    double depth = 0;
    for (const Obstacle *post = swingers->posts; post < swingers->posts + swingers->count; post++) {
        Gap gap = gap_between(post, &shape);
        if (-gap.distance <= depth) continue;
        depth = -gap.distance;
        contact = (Contact){vec_unit(vec_flat(gap.normal)), .tag = post->tag};
    }
    if (vec_is_zero(contact.normal)) return false;
    *position =
        thing_slide(spec, arena, thing, vec_scale(contact.normal, depth), SLIDE_FLAT, GATHER_WALLS)
            .foot;
    contacts_resolve(spec, arena, thing, &contact, 1);
    return true;
}

static void swing_bumpers(const ArenaSpec *spec, Arena *arena) {
    Swingers swingers;
    swingers.count = 0;
    for (Thing post = {THING_BUMPER, 0}; post.index < arena_count(spec, PIECE_BUMPER); post.index++)
        if (piece_swings(&arena_pieces(spec, PIECE_BUMPER)[post.index]))
            swingers.posts[swingers.count++] = thing_obstacle(spec, arena, post);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++)
        if (bump(spec, arena, &swingers, (Thing){THING_BODY, i}, &arena->bodies[i].position))
            arena->bodies[i].is_asleep = false;
    for (uint32_t i = 0; i < MAX_MOVERS; i++)
        if (arena->players[i].is_present)
            bump(spec, arena, &swingers, (Thing){THING_PLAYER, i},
                 &arena->players[i].mover.position);
}

void physics_step(const ArenaSpec *spec, Arena *arena, uint32_t steered_seat) {
    arena->tick++;
    swing_bumpers(spec, arena);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++)
        if (!arena->bodies[i].is_asleep)
            (arena_pieces(spec, PIECE_BODY)[i].is_crate ? crate_step : ball_step)(spec, arena, i);
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++)
        if (arena->players[seat].is_present)
            step_player(spec, arena, (Thing){THING_PLAYER, seat},
                        steered_seat == EVERY_SEAT || steered_seat == seat);
}

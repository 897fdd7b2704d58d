#include "common/kinds/arena/physics.h"

#include "common/kinds/arena/ball.h"
#include "common/kinds/arena/contacts.h"
#include "common/kinds/arena/crate.h"
#include "common/math/units.h"
#include "common/motion/rigid_walker.h"
#include "common/motion/walker.h"

static void move_player(const ArenaSpec *spec, ArenaState *arena, Entity player) {
    Mover *mover = &arena->players[player.index].mover;
    if (vec_is_zero(mover->velocity)) return;
    Slide moved =
        entity_slide(spec, arena, player, vec_scale(mover->velocity, TICK_SECONDS),
                     controller_walks(spec->controller) ? SLIDE_FREELY : SLIDE_FLAT, QUERY_ALL);
    mover->position = moved.foot;
    if (moved.is_stuck) mover->velocity = mover->knockback = VEC_ZERO;
    double rise = mover->velocity.y;
    contacts_resolve(spec, arena, player, moved.contacts, moved.contact_count);
    if (spec->controller == CONTROLLER_RIGID_WALKER) rigid_walker_limit_rise(mover, rise);
}

static void move_walker(const ArenaSpec *spec, ArenaState *arena, Entity player) {
    Mover *mover = &arena->players[player.index].mover;
    MoverParams values = arena->values;
    ColliderSet colliders;
    broadphase_query_around(spec, arena, player, walker_query_radius(mover, &values), QUERY_ALL,
                            &colliders);
    if (colliders.overflowed) {
        /* With too much around it to take in at speed, it picks its way. */
        walker_limit_speeds(&values);
        broadphase_query_around(spec, arena, player, walker_query_radius(mover, &values), QUERY_ALL,
                                &colliders);
    }
    WalkerStep step = walker_step(mover, &values, &colliders);
    mover->position = snap_to_floor(spec, mover->position);
    for (const Contact *contact = step.contacts; contact < step.contacts + step.contact_count;
         contact++) {
        Entity other = entity_of_tag(contact->tag);
        if (other.type == ENTITY_BODY)
            body_push(spec, arena, other.index, step.push, contact->point);
        if (other.type == ENTITY_BUMPER) contacts_resolve(spec, arena, player, contact, 1);
    }
}

static void apply_input(const ArenaSpec *spec, ArenaState *arena, Entity player) {
    Mover *mover = &arena->players[player.index].mover;
    if (spec->controller != CONTROLLER_RIGID_WALKER) {
        mover_apply_input(mover, spec->controller, &arena->values);
        return;
    }
    ColliderSet colliders;
    broadphase_query_around(spec, arena, player, rigid_walker_query_radius(mover, &arena->values),
                            QUERY_ALL, &colliders);
    rigid_walker_apply_input(mover, &arena->values, &colliders);
}

static void step_player(const ArenaSpec *spec, ArenaState *arena, Entity player, bool has_input) {
    if (has_input && spec->controller == CONTROLLER_WALKER) {
        move_walker(spec, arena, player);
        return;
    }
    if (has_input) apply_input(spec, arena, player);
    move_player(spec, arena, player);
}

typedef struct {
    Collider posts[MAX_BUMPERS];
    size_t count;
} MovingBumpers;

/* A bumper goes where it must. What it cannot push aside, for a wall, it passes through. Of several
 * at once only the deepest pushes, which bounds the work of a tick. Gives true if one did. */
static bool push_out_of_bumpers(const ArenaSpec *spec, ArenaState *arena,
                                const MovingBumpers *bumpers, Entity entity, Vec3 *position) {
    if (bumpers->count == 0) return false;
    Collider shape = entity_obstacle(spec, arena, entity);
    Contact contact = {0};
    double depth = 0;
    for (const Collider *post = bumpers->posts; post < bumpers->posts + bumpers->count; post++) {
        Separation gap = collider_separation(post, &shape);
        if (-gap.distance <= depth) continue;
        depth = -gap.distance;
        contact = (Contact){vec_normalize(vec_xz(gap.normal)), .tag = post->tag};
    }
    if (vec_is_zero(contact.normal)) return false;
    *position =
        entity_slide(spec, arena, entity, vec_scale(contact.normal, depth), SLIDE_FLAT, QUERY_WALLS)
            .foot;
    contacts_resolve(spec, arena, entity, &contact, 1);
    return true;
}

static void move_bumpers(const ArenaSpec *spec, ArenaState *arena) {
    MovingBumpers bumpers;
    bumpers.count = 0;
    for (Entity post = {ENTITY_BUMPER, 0}; post.index < arena_count(spec, PIECE_BUMPER);
         post.index++)
        if (piece_swings(&arena_pieces(spec, PIECE_BUMPER)[post.index]))
            bumpers.posts[bumpers.count++] = entity_obstacle(spec, arena, post);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++)
        if (push_out_of_bumpers(spec, arena, &bumpers, (Entity){ENTITY_BODY, i},
                                &arena->bodies[i].position))
            arena->bodies[i].is_asleep = false;
    for (uint32_t i = 0; i < MAX_MOVERS; i++)
        if (arena->players[i].is_present)
            push_out_of_bumpers(spec, arena, &bumpers, (Entity){ENTITY_PLAYER, i},
                                &arena->players[i].mover.position);
}

void physics_step(const ArenaSpec *spec, ArenaState *arena, uint32_t input_seat) {
    arena->tick++;
    move_bumpers(spec, arena);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++)
        if (!arena->bodies[i].is_asleep)
            (arena_pieces(spec, PIECE_BODY)[i].is_crate ? crate_step : ball_step)(spec, arena, i);
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++)
        if (arena->players[seat].is_present)
            step_player(spec, arena, (Entity){ENTITY_PLAYER, seat},
                        input_seat == EVERY_SEAT || input_seat == seat);
}

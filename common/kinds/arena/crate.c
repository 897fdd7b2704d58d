#include "common/kinds/arena/crate.h"

#include "common/kinds/arena/contacts.h"
#include "common/motion/force.h"

/* A surface that faces further up than this can be rested on. */
static const double LEAST_UPWARD = 0.1;
static const double TOUCHING = 1e-6, SUNK = -1e-7, LEAVING_SPEED = 0.01, JAMMED_SPEED = 0.5;

/* Its corners move no further in a tick, so that a turn cannot carry one across a wall. */
static const double LONGEST_SWING = 0.05;

typedef struct {
    const ArenaSpec *spec;
    Arena *arena;
    Thing thing;
    Body *body;
    const Piece *piece;
    Nearby nearby;
} Crate;

static Box box_of(const Crate *crate) {
    return crate_box(crate->piece, crate->body->position, crate->body->yaw);
}

/* Gives true, and what it rests on, unless it is in the air or just leaving the ground. */
static bool find_support(const Crate *crate, Contact *support) {
    Box box = box_of(crate);
    Slide probe = {.foot = box.centre};
    Vec3 down = vec(0, -TOUCHING, 0);
    if (!slide_advance(&crate->nearby, box_obstacle(&box, 0), &probe, down)) return false;
    *support = probe.contacts[0];
    return support->normal.y > LEAST_UPWARD &&
           fabs(vec_dot(crate->body->velocity, support->normal)) < LEAVING_SPEED;
}

/* Friction acts before it moves, so that a slope or a push that is too weak moves it not at all. */
static void rub(Crate *crate, Contact support) {
    Body *body = crate->body;
    Thing under = thing_of_tag(support.tag);
    Vec3 carried =
        under.type == THING_BODY ? vec_flat(crate->arena->bodies[under.index].velocity) : VEC_ZERO;
    double grip = crate->piece->friction * support.normal.y * TICK_SECONDS;
    Vec3 pulled = force_step_velocity(body->velocity, &VEC_ZERO, GRAVITY, 0);
    body->velocity = vec_approach(vec_project(pulled, support.normal),
                                  vec_project(carried, support.normal), grip);
    body->spin = approach(body->spin, 0, grip / crate_gyration(crate->piece) / RADIANS_PER_DEGREE);
}

/* The overlap that a turn makes worse, or one of no depth. */
static Gap worst_overlap(const Crate *crate, const Box *before, const Box *after) {
    Obstacle was = box_obstacle(before, 0), now = box_obstacle(after, 0);
    Gap worst = {0};
    for (const Obstacle *other = crate->nearby.obstacles;
         other < crate->nearby.obstacles + crate->nearby.count; other++) {
        Gap gap = gap_between(other, &now);
        if (gap.distance < lesser(SUNK, worst.distance) &&
            gap.distance < gap_between(other, &was).distance - 1e-12)
            worst = gap;
    }
    return worst;
}

/* It edges away from one thing that the turn would dig into. Two are a jam. */
static void turn(Crate *crate) {
    Body *body = crate->body;
    double most = LONGEST_SWING / crate->piece->radius / RADIANS_PER_DEGREE;
    double yaw = degrees_wrapped(body->yaw + clamped(body->spin * TICK_SECONDS, -most, most));
    Box before = box_of(crate), after = crate_box(crate->piece, body->position, yaw);
    Gap overlap = worst_overlap(crate, &before, &after);
    Vec3 shift = VEC_ZERO;
    if (overlap.distance < 0) {
        Vec3 away = vec_scale(overlap.normal, -overlap.distance);
        shift =
            vec_sub(slide_shape(&crate->nearby, box_obstacle(&before, 0), away, SLIDE_FREELY).foot,
                    before.centre);
        after.centre = vec_add(after.centre, shift);
    }
    if (crate->nearby.is_overfull ||
        (overlap.distance < 0 && worst_overlap(crate, &before, &after).distance < 0)) {
        body->spin = 0;
        return;
    }
    body->position = vec_add(body->position, shift);
    body->yaw = yaw;
}

static void travel(Crate *crate) {
    Body *body = crate->body;
    Box box = box_of(crate);
    Slide moved = slide_shape(&crate->nearby, box_obstacle(&box, 0),
                              vec_scale(body->velocity, TICK_SECONDS), SLIDE_FREELY);
    Vec3 shift = vec_sub(moved.foot, box.centre);
    body->position = onto_floor(crate->spec, vec_add(body->position, shift));
    if (moved.is_stuck) body->velocity = VEC_ZERO;
    contacts_resolve(crate->spec, crate->arena, crate->thing, moved.contacts, moved.contact_count);
    bool is_held_by_walls = true;
    for (const Contact *contact = moved.contacts; contact < moved.contacts + moved.contact_count;
         contact++) {

        body->is_grounded |= contact->normal.y > LEAST_UPWARD;
        is_held_by_walls &= thing_of_tag(contact->tag).type == THING_FIXED;
    }
    /* In a gutter, each side leaves it some velocity towards the other. */
    if (is_held_by_walls && vec_length(shift) < TOUCHING &&
        vec_length(body->velocity) < JAMMED_SPEED)
        body->velocity = VEC_ZERO;
}

void crate_step(const ArenaSpec *spec, Arena *arena, uint32_t index) {
    Crate crate;
    crate.spec = spec;
    crate.arena = arena;
    crate.thing = (Thing){THING_BODY, index};
    crate.piece = &arena_pieces(spec, PIECE_BODY)[index];
    Body *body = crate.body = &arena->bodies[index];
    double reach = (vec_length(body->velocity) + (GRAVITY + crate.piece->friction) * TICK_SECONDS) *
                       TICK_SECONDS +
                   2 * LONGEST_SWING;
    surroundings_within(spec, arena, crate.thing, reach, GATHER_ALL, &crate.nearby);

    Contact support;
    bool is_supported = body->is_grounded = find_support(&crate, &support);
    if (is_supported)
        rub(&crate, support);
    else
        body->velocity = force_step_velocity(body->velocity, &VEC_ZERO, GRAVITY, 0);
    Vec3 from = body->position;
    double yaw = body->yaw;
    if (!vec_is_zero(body->velocity)) travel(&crate);
    if (body->spin != 0) turn(&crate);
    bool stirred = vec_distance(body->position, from) > 0 || body->yaw != yaw;
    if (stirred) wake_neighbours(arena, &crate.nearby, from.y);
    body->is_asleep = is_supported && !stirred && vec_is_zero(body->velocity) && body->spin == 0 &&
                      stays_put(spec, arena, thing_of_tag(support.tag));
}

#include "common/kinds/arena/crate.h"

#include "common/kinds/arena/contacts.h"
#include "common/motion/force.h"

/* A surface that faces further up than this can be rested on. */
static const double MIN_SUPPORT_NORMAL_Y = 0.1;
static const double TOUCHING = 1e-6, OVERLAPPING = -1e-7, LIFT_OFF_SPEED = 0.01, JAMMED_SPEED = 0.5;

/* Its corners move no further in a tick, so that a turn cannot carry one across a wall. */
static const double MAX_CORNER_TRAVEL = 0.05;

typedef struct {
    const ArenaSpec *spec;
    ArenaState *arena;
    Entity entity;
    Body *body;
    const Piece *piece;
    ColliderSet colliders;
} Crate;

static Box box_of_crate(const Crate *crate) {
    return crate_box(crate->piece, crate->body->position, crate->body->yaw);
}

/* Gives true, and what it rests on, unless it is in the air or just leaving the ground. */
static bool find_support(const Crate *crate, Contact *support) {
    Box box = box_of_crate(crate);
    Slide probe = {.foot = box.centre};
    Vec3 down = vec(0, -TOUCHING, 0);
    if (!slide_advance(&crate->colliders, box_collider(&box, 0), &probe, down)) return false;
    *support = probe.contacts[0];
    return support->normal.y > MIN_SUPPORT_NORMAL_Y &&
           fabs(vec_dot(crate->body->velocity, support->normal)) < LIFT_OFF_SPEED;
}

/* Friction acts before it moves, so that a slope or a push that is too weak moves it not at all. */
static void apply_friction(Crate *crate, Contact support) {
    Body *body = crate->body;
    Entity under = entity_of_tag(support.tag);
    Vec3 carried =
        under.type == ENTITY_BODY ? vec_xz(crate->arena->bodies[under.index].velocity) : VEC_ZERO;
    double friction = crate->piece->friction * support.normal.y * TICK_SECONDS;
    Vec3 pulled = force_step_velocity(body->velocity, &VEC_ZERO, GRAVITY, 0);
    body->velocity = vec_move_toward(vec_project_plane(pulled, support.normal),
                                     vec_project_plane(carried, support.normal), friction);
    body->spin = move_toward(body->spin, 0,
                             friction / crate_gyration_radius(crate->piece) / RADIANS_PER_DEGREE);
}

/* The overlap that a turn makes worse, or one of no depth. */
static Separation worst_overlap(const Crate *crate, const Box *before, const Box *after) {
    Collider was = box_collider(before, 0), now = box_collider(after, 0);
    Separation worst = {0};
    for (const Collider *other = crate->colliders.colliders;
         other < crate->colliders.colliders + crate->colliders.count; other++) {
        Separation gap = collider_separation(other, &now);
        if (gap.distance < min_real(OVERLAPPING, worst.distance) &&
            gap.distance < collider_separation(other, &was).distance - 1e-12)
            worst = gap;
    }
    return worst;
}

/* It edges away from one thing that the turn would dig into. Two are a jam. */
static void rotate_crate(Crate *crate) {
    Body *body = crate->body;
    double max = MAX_CORNER_TRAVEL / crate->piece->radius / RADIANS_PER_DEGREE;
    double yaw = degrees_wrap(body->yaw + clamp(body->spin * TICK_SECONDS, -max, max));
    Box before = box_of_crate(crate), after = crate_box(crate->piece, body->position, yaw);
    Separation overlap = worst_overlap(crate, &before, &after);
    Vec3 shift = VEC_ZERO;
    if (overlap.distance < 0) {
        Vec3 away = vec_scale(overlap.normal, -overlap.distance);
        shift = vec_sub(
            slide_collider(&crate->colliders, box_collider(&before, 0), away, SLIDE_FREELY).foot,
            before.centre);
        after.centre = vec_add(after.centre, shift);
    }
    if (crate->colliders.overflowed ||
        (overlap.distance < 0 && worst_overlap(crate, &before, &after).distance < 0)) {
        body->spin = 0;
        return;
    }
    body->position = vec_add(body->position, shift);
    body->yaw = yaw;
}

static void move_crate(Crate *crate) {
    Body *body = crate->body;
    Box box = box_of_crate(crate);
    Slide moved = slide_collider(&crate->colliders, box_collider(&box, 0),
                                 vec_scale(body->velocity, TICK_SECONDS), SLIDE_FREELY);
    Vec3 shift = vec_sub(moved.foot, box.centre);
    body->position = snap_to_floor(crate->spec, vec_add(body->position, shift));
    if (moved.is_stuck) body->velocity = VEC_ZERO;
    contacts_resolve(crate->spec, crate->arena, crate->entity, moved.contacts, moved.contact_count);
    bool is_held_by_walls = true;
    for (const Contact *contact = moved.contacts; contact < moved.contacts + moved.contact_count;
         contact++) {

        body->is_grounded |= contact->normal.y > MIN_SUPPORT_NORMAL_Y;
        is_held_by_walls &= entity_of_tag(contact->tag).type == ENTITY_FIXED;
    }
    /* In a gutter, each side leaves it some velocity towards the other. */
    if (is_held_by_walls && vec_length(shift) < TOUCHING &&
        vec_length(body->velocity) < JAMMED_SPEED)
        body->velocity = VEC_ZERO;
}

void crate_step(const ArenaSpec *spec, ArenaState *arena, uint32_t index) {
    Crate crate;
    crate.spec = spec;
    crate.arena = arena;
    crate.entity = (Entity){ENTITY_BODY, index};
    crate.piece = &arena_pieces(spec, PIECE_BODY)[index];
    Body *body = crate.body = &arena->bodies[index];
    double reach = (vec_length(body->velocity) + (GRAVITY + crate.piece->friction) * TICK_SECONDS) *
                       TICK_SECONDS +
                   2 * MAX_CORNER_TRAVEL;
    broadphase_query_around(spec, arena, crate.entity, reach, QUERY_ALL, &crate.colliders);

    Contact support;
    bool is_supported = body->is_grounded = find_support(&crate, &support);
    if (is_supported)
        apply_friction(&crate, support);
    else
        body->velocity = force_step_velocity(body->velocity, &VEC_ZERO, GRAVITY, 0);
    Vec3 from = body->position;
    double yaw = body->yaw;
    if (!vec_is_zero(body->velocity)) move_crate(&crate);
    if (body->spin != 0) rotate_crate(&crate);
    bool has_moved = vec_distance(body->position, from) > 0 || body->yaw != yaw;
    if (has_moved) wake_neighbours(arena, &crate.colliders, from.y);
    body->is_asleep = is_supported && !has_moved && vec_is_zero(body->velocity) &&
                      body->spin == 0 && entity_is_static(spec, arena, entity_of_tag(support.tag));
}

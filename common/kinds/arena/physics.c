#include "common/kinds/arena/physics.h"

#include "common/base/work.h"
#include "common/kinds/arena/contacts.h"
#include "common/math/units.h"
#include "common/motion/force.h"
#include "common/motion/rigid_walker.h"
#include "common/motion/walker.h"

/* A ball is on the ground if its contacts let less than this fraction of gravity move it. That
 * holds on slopes of up to 45 degrees, and in a groove. */
static const double MAX_GROUND_SLIP = 0.71;
static const double MIN_DISTANCE_MOVED = 0.003;

static bool touches_only_what_is_fixed(const Slide *moved) {
    for (size_t i = 0; i < moved->contact_count; i++)
        if (entity_of_tag(moved->contacts[i].tag).type != ENTITY_FIXED) return false;
    return true;
}

/* Without this, a ball in a heap would gain speed without moving, and shoot out when it is freed.
 * MIN_DISTANCE_MOVED is a little less than a fall from rest covers in its first tick. */
static void stop_if_jammed(Body *body, double distance_moved, bool is_crowded) {
    if (distance_moved >= MIN_DISTANCE_MOVED || !is_crowded)
        body->ticks_blocked = 0;
    else if (body->ticks_blocked == MAX_TICKS_BLOCKED)
        body->velocity = VEC_ZERO;
    else
        body->ticks_blocked++;
}

static void ball_step(const ArenaSpec *spec, ArenaState *arena, uint32_t index) {
    Entity entity = {ENTITY_BODY, index};
    Body *body = &arena->bodies[index];
    body->velocity = force_step_velocity(body->velocity, &VEC_ZERO, GRAVITY, 0);
    Slide moved = entity_slide(spec, arena, entity, vec_scale(body->velocity, TICK_SECONDS),
                               SLIDE_FREELY, QUERY_ALL);
    double distance_moved = vec_distance(body->position, moved.foot);
    body->position = moved.foot;
    if (moved.is_stuck) body->velocity = VEC_ZERO;
    contacts_resolve(spec, arena, entity, moved.contacts, moved.contact_count);
    Vec3 fall = clip_to_contacts(moved.contacts, moved.contact_count, vec(0, -1, 0));
    body->is_grounded = vec_length(fall) < MAX_GROUND_SLIP;
    double friction = body->is_grounded ? arena_pieces(spec, PIECE_BODY)[index].friction : 0;
    body->velocity = vec_move_toward(body->velocity, VEC_ZERO, friction * TICK_SECONDS);
    bool is_crowded = !touches_only_what_is_fixed(&moved);
    stop_if_jammed(body, distance_moved, is_crowded);
    /* It sleeps only on fixed things, because anything else might move out from under it. */
    body->is_asleep = body->is_grounded && vec_is_zero(body->velocity) && !is_crowded;
}

/* A crate can rest on a surface whose normal has a greater y than this. */
static const double MIN_SUPPORT_NORMAL_Y = 0.1;
static const double TOUCHING = 1e-6, OVERLAPPING = -1e-7, LIFT_OFF_SPEED = 0.01, JAMMED_SPEED = 0.5;

/* A crate's corners move at most this far in a tick, so that it cannot rotate through a wall. */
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

/* Finds what the crate rests on. Returns false if it is in the air or just leaving the ground. */
static bool find_support(const Crate *crate, Contact *support) {
    Box box = box_of_crate(crate);
    Slide probe = {.foot = box.centre};
    Vec3 down = vec(0, -TOUCHING, 0);
    if (!slide_advance(&crate->colliders, box_collider(&box, 0), &probe, down)) return false;
    *support = probe.contacts[0];
    return support->normal.y > MIN_SUPPORT_NORMAL_Y &&
           fabs(vec_dot(crate->body->velocity, support->normal)) < LIFT_OFF_SPEED;
}

/* Friction acts before the move, so that a gentle slope or a weak push does not move the crate. */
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

/* Returns the deepest overlap that a rotation makes worse, or one of zero depth if there is
 * none. */
static Separation worst_overlap(const Crate *crate, const Box *before, const Box *after) {
    Collider was = box_collider(before, 0), now = box_collider(after, 0);
    Separation worst = {0};
    Aabb region = box_aabb(after);
    uint32_t index;
    for (size_t cursor = 0; collider_set_next(&crate->colliders, &region, &cursor, &index);) {
        Collider other = collider_set_at(&crate->colliders, index);
        Separation gap = collider_separation(&other, &now);
        if (gap.distance < min_real(OVERLAPPING, worst.distance) &&
            gap.distance < collider_separation(&other, &was).distance - 1e-12)
            worst = gap;
    }
    return worst;
}

/* If rotating would overlap one collider, the crate shifts away from it. Two stop the rotation. */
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
    /* In a V-shaped groove, each side leaves the crate some velocity towards the other. */
    if (is_held_by_walls && vec_length(shift) < TOUCHING &&
        vec_length(body->velocity) < JAMMED_SPEED)
        body->velocity = VEC_ZERO;
}

static void crate_step(const ArenaSpec *spec, ArenaState *arena, uint32_t index) {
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
        /* There are too many colliders within reach at full speed, so the walker slows down. */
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

/* Inlining this would make every controller reserve, and probe, the stack for a ColliderSet. */
__attribute__((noinline)) static void apply_rigid_walker_input(const ArenaSpec *spec,
                                                               ArenaState *arena, Entity player) {
    Mover *mover = &arena->players[player.index].mover;
    ColliderSet colliders;
    broadphase_query_around(spec, arena, player, rigid_walker_query_radius(mover, &arena->values),
                            QUERY_ALL, &colliders);
    rigid_walker_apply_input(mover, &arena->values, &colliders, spec->rules.has_steep_faces);
}

static void step_player(const ArenaSpec *spec, ArenaState *arena, Entity player, bool has_input) {
    if (has_input && spec->controller == CONTROLLER_WALKER) {
        move_walker(spec, arena, player);
        return;
    }
    if (has_input && spec->controller == CONTROLLER_RIGID_WALKER)
        apply_rigid_walker_input(spec, arena, player);
    else if (has_input)
        mover_apply_input(&arena->players[player.index].mover, spec->controller, &arena->values);
    move_player(spec, arena, player);
}

typedef struct {
    Collider posts[MAX_BUMPERS];
    size_t count;
} MovingBumpers;

/* A moving bumper never stops, and passes through anything that is pinned against a wall. If
 * several overlap an entity, only the deepest pushes it, which bounds the work of a tick. Returns
 * true if a bumper pushed it. */
static bool push_out_of_bumpers(const ArenaSpec *spec, ArenaState *arena,
                                const MovingBumpers *bumpers, Entity entity, Vec3 *position) {
    if (bumpers->count == 0 || work_is_over_limit()) return false;
    Collider shape = entity_collider(spec, arena, entity);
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
            bumpers.posts[bumpers.count++] = entity_collider(spec, arena, post);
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
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY) && !work_is_over_limit(); i++)
        if (!arena->bodies[i].is_asleep)
            (arena_pieces(spec, PIECE_BODY)[i].is_crate ? crate_step : ball_step)(spec, arena, i);
    for (uint32_t seat = 0; seat < MAX_MOVERS && !work_is_over_limit(); seat++)
        if (arena->players[seat].is_present)
            step_player(spec, arena, (Entity){ENTITY_PLAYER, seat},
                        input_seat == EVERY_SEAT || input_seat == seat);
}

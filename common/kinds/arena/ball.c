#include "common/kinds/arena/ball.h"

#include "common/kinds/arena/contacts.h"
#include "common/motion/force.h"

/* A body is on the ground if what it touches lets less than this share of gravity move it: as on a
 * slope of 45 degrees, or in a groove. */
static const double MAX_GROUND_SLIP = 0.71;
static const double MIN_DISTANCE_MOVED = 0.003;

static bool touches_only_what_is_fixed(const Slide *moved) {
    for (size_t i = 0; i < moved->contact_count; i++)
        if (entity_of_tag(moved->contacts[i].tag).type != ENTITY_FIXED) return false;
    return true;
}

/* Or a body in a heap would gather speed without moving, and leap out when it is freed. The least
 * headway is a little under what a fall from rest makes in its first tick. */
static void stop_if_jammed(Body *body, double distance_moved, bool is_crowded) {
    if (distance_moved >= MIN_DISTANCE_MOVED || !is_crowded)
        body->ticks_blocked = 0;
    else if (body->ticks_blocked == MAX_TICKS_BLOCKED)
        body->velocity = VEC_ZERO;
    else
        body->ticks_blocked++;
}

void ball_step(const ArenaSpec *spec, ArenaState *arena, uint32_t index) {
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
    /* Anything else that it lay on or against might go, and leave it hanging. */
    body->is_asleep = body->is_grounded && vec_is_zero(body->velocity) && !is_crowded;
}

#include "common/arena/physics.h"

#include "common/arena/contacts.h"
#include "common/motion/force.h"

/* A body is on the ground if what it touches lets less than this share of gravity move it: as on a
 * slope of 45 degrees, or in a groove. */
static const double STEEPEST_GROUND = 0.71;
static const double ON_THE_FLOOR = 1e-9, LEAST_HEADWAY = 0.003;

static bool is_way_clear(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 move,
                         Gathering gathering) {
    Nearby ahead;
    Hit hit;
    uint32_t tag;
    Capsule shape = thing_shape(spec, arena, thing);
    surroundings_gather(spec, arena, thing, sweep_extent(shape, move), gathering, &ahead);
    return !ahead.is_overfull && !nearby_sweep(&ahead, shape, move, &hit, &tag);
}

static Slide slide_thing(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 move,
                         Gathering gathering) {
    Nearby nearby;
    Capsule shape = thing_shape(spec, arena, thing);
    Extent within_reach = extent_grown(capsule_extent(shape), vec_length(move));
    surroundings_gather(spec, arena, thing, within_reach, gathering, &nearby);
    /* With too much around it to slide among, it can still go straight, and so get away. */
    if (nearby.is_overfull && is_way_clear(spec, arena, thing, move, gathering))
        return (Slide){.foot = vec_add(shape.foot, move)};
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
    if (moved.is_stuck) mover->velocity = mover->glide = VEC_ZERO;
    contacts_resolve(spec, arena, thing, moved.contacts, moved.contact_count);
}

static bool touches_only_what_is_fixed(const Slide *moved) {
    for (size_t i = 0; i < moved->contact_count; i++)
        if (thing_of_tag(moved->contacts[i].tag).type != THING_FIXED) return false;
    return true;
}

/* Or a body in a heap would gather speed without moving, and leap out when it is freed. The least
 * headway is a little under what a fall from rest makes in its first tick. */
static void stop_if_jammed(Body *body, double headway, bool is_crowded) {
    if (headway >= LEAST_HEADWAY || !is_crowded)
        body->ticks_blocked = 0;
    else if (body->ticks_blocked == MOST_TICKS_BLOCKED)
        body->velocity = VEC_ZERO;
    else
        body->ticks_blocked++;
}

static void move_body(const ArenaSpec *spec, Arena *arena, uint32_t index) {
    Thing thing = {THING_BODY, index};
    Body *body = &arena->bodies[index];
    body->velocity = force_step_velocity(body->velocity, &VEC_ZERO, GRAVITY, 0);
    Slide moved =
        slide_thing(spec, arena, thing, vec_scale(body->velocity, TICK_SECONDS), GATHER_ALL);
    double headway = vec_distance(body->position, moved.foot);
    body->position = moved.foot;
    if (moved.is_stuck) body->velocity = VEC_ZERO;
    contacts_resolve(spec, arena, thing, moved.contacts, moved.contact_count);
    Vec3 fall = along_surfaces(moved.contacts, moved.contact_count, vec(0, -1, 0));
    body->is_grounded = vec_length(fall) < STEEPEST_GROUND;
    double friction = body->is_grounded ? arena_pieces(spec, PIECE_BODY)[index].friction : 0;
    body->velocity = vec_approach(body->velocity, VEC_ZERO, friction * TICK_SECONDS);
    bool is_crowded = !touches_only_what_is_fixed(&moved);
    stop_if_jammed(body, headway, is_crowded);
    /* Anything else that it lay on or against might go, and leave it hanging. */
    body->is_asleep = body->is_grounded && vec_is_zero(body->velocity) && !is_crowded;
}

typedef struct {
    Obstacle posts[MAX_BUMPERS];
    size_t count;
} Swingers;

/* A bumper goes where it must. What it cannot push aside, for a wall, it passes through. Of several
 * at once only the deepest pushes, which bounds the work of a tick. Gives true if one did. */
static bool bump(const ArenaSpec *spec, Arena *arena, const Swingers *swingers, Thing thing,
                 Vec3 *position) {
    Capsule shape = thing_shape(spec, arena, thing);
    Contact contact = {0};
    double depth = 0;
    for (const Obstacle *post = swingers->posts; post < swingers->posts + swingers->count; post++) {
        Gap gap = gap_to(post, shape);
        if (-gap.distance <= depth) continue;
        depth = -gap.distance;
        contact = (Contact){vec_unit(vec_flat(gap.normal)), post->tag};
    }
    if (vec_is_zero(contact.normal)) return false;
    *position =
        slide_thing(spec, arena, thing, vec_scale(contact.normal, depth), GATHER_WALLS).foot;
    contacts_resolve(spec, arena, thing, &contact, 1);
    return true;
}

static void swing_bumpers(const ArenaSpec *spec, Arena *arena) {
    Swingers swingers;
    swingers.count = 0;
    for (Thing post = {THING_BUMPER, 0}; post.index < arena_count(spec, PIECE_BUMPER); post.index++)
        if (piece_swings(&arena_pieces(spec, PIECE_BUMPER)[post.index]))
            swingers.posts[swingers.count++] =
                capsule_obstacle(thing_shape(spec, arena, post), thing_tag(post));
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
        if (!arena->bodies[i].is_asleep) move_body(spec, arena, i);
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        if (!arena->players[seat].is_present) continue;
        if (steered_seat == EVERY_SEAT || steered_seat == seat)
            mover_steer(&arena->players[seat].mover, spec->controller, &arena->values);
        move_player(spec, arena, seat);
    }
}

#include "common/arena/contacts.h"

#include "common/motion/units.h"

/* A body that meets something more gently than this does not bounce, so that it comes to rest. */
static const double SLOWEST_BOUNCE = 1;

/* With knock-back that is still queued, so that one touch is not answered twice. */
static Vec3 velocity_of(const Arena *arena, Thing thing) {
    if (thing.type == THING_BODY) return arena->bodies[thing.index].velocity;
    const Mover *mover = &arena->players[thing.index].mover;
    return vec_add(mover->velocity, mover->knock);
}

static void change_velocity(const ArenaSpec *spec, Arena *arena, Thing thing, Vec3 change) {
    if (thing.type == THING_PLAYER) {
        mover_knock(&arena->players[thing.index].mover, spec->controller, change);
        return;
    }
    Body *body = &arena->bodies[thing.index];
    body->velocity = vec_limit(vec_add(body->velocity, change), TOP_SPEED);
    body->is_asleep = false;
}

/* How far it gives way to `other`. Nothing but a player moves an instant mover. */
static double inverse_mass(const ArenaSpec *spec, const Arena *arena, Thing thing, Thing other) {
    if (thing.type == THING_BODY) return 1 / arena_pieces(spec, PIECE_BODY)[thing.index].mass;
    if (other.type == THING_PLAYER) return 1;
    return spec->controller == CONTROLLER_INSTANT ? 0 : 1 / arena->values.mass;
}

/* Players keep their height, so they take only the level part of a blow. */
static double freedom_along(Thing thing, Vec3 normal) {
    return thing.type == THING_PLAYER ? 1 - normal.y * normal.y : 1;
}

static double body_bounciness(const ArenaSpec *spec, Thing thing, double closing) {
    if (thing.type != THING_BODY) return 1;
    return closing < SLOWEST_BOUNCE ? 0 : arena_pieces(spec, PIECE_BODY)[thing.index].bounciness;
}

static void exchange(const ArenaSpec *spec, Arena *arena, Thing self, Thing other, Vec3 normal) {
    double closing = vec_dot(vec_sub(velocity_of(arena, other), velocity_of(arena, self)), normal);
    if (closing <= 0) return;
    double bounciness =
        self.type == THING_PLAYER && other.type == THING_PLAYER
            ? arena->values.bounciness
            : lesser(body_bounciness(spec, self, closing), body_bounciness(spec, other, closing));
    double own = inverse_mass(spec, arena, self, other),
           others = inverse_mass(spec, arena, other, self);
    double impulse = closing * (1 + bounciness) /
                     (own * freedom_along(self, normal) + others * freedom_along(other, normal));
    change_velocity(spec, arena, self, vec_scale(normal, impulse * own));
    change_velocity(spec, arena, other, vec_scale(normal, -impulse * others));
}

static void meet_bumper(const ArenaSpec *spec, Arena *arena, Thing self, const Piece *bumper,
                        Vec3 normal) {
    Vec3 swing =
        vec_sub(piece_position(bumper, arena->tick), piece_position(bumper, arena->tick - 1.0));
    double wanted = bumper->knock + greater(0, vec_dot(swing, normal) / TICK_SECONDS);
    double lacking = wanted - vec_dot(velocity_of(arena, self), normal);
    if (lacking > 0) change_velocity(spec, arena, self, vec_scale(normal, lacking));
}

typedef struct {
    Contact items[MAX_CONTACTS];
    size_t count;
} Contacts;

static void meet_walls(const ArenaSpec *spec, Arena *arena, Thing self, const Contacts *walls) {
    if (self.type == THING_PLAYER) {
        mover_meet_walls(&arena->players[self.index].mover, spec->controller, &arena->values,
                         walls->items, walls->count);
        return;
    }
    Vec3 *velocity = &arena->bodies[self.index].velocity;
    double closing = vec_distance(*velocity, along_surfaces(walls->items, walls->count, *velocity));
    *velocity = bounce(walls->items, walls->count, *velocity, body_bounciness(spec, self, closing));
}

/* If the weight of a body disturbed what it lies on, no heap would ever be still.
 * `walls` are those that it has met so far in this tick. */
static bool settles_on(const Arena *arena, Thing self, Contact contact, const Contacts *walls) {
    Thing other = thing_of_tag(contact.tag);
    if (self.type != THING_BODY || other.type == THING_BUMPER) return false;
    const Body *body = &arena->bodies[self.index];
    Vec3 velocity = along_surfaces(walls->items, walls->count, body->velocity);
    if (-vec_dot(velocity, contact.normal) >= SLOWEST_BOUNCE) return false;
    if (body->ticks_blocked == MOST_TICKS_BLOCKED) return true;
    return velocity.y < 0 && contact.normal.y > 0 &&
           (other.type == THING_PLAYER || arena->bodies[other.index].is_grounded);
}

void contacts_resolve(const ArenaSpec *spec, Arena *arena, Thing self, const Contact *contacts,
                      size_t count) {
    Contacts walls = {0}, blows = {0};
    for (const Contact *contact = contacts; contact < contacts + count; contact++) {
        ThingType type = thing_of_tag(contact->tag).type;
        bool is_wall =
            type == THING_FIXED || type == THING_DOOR || settles_on(arena, self, *contact, &walls);
        Contacts *list = is_wall ? &walls : &blows;
        list->items[list->count++] = *contact;
    }
    meet_walls(spec, arena, self, &walls);
    for (const Contact *blow = blows.items; blow < blows.items + blows.count; blow++) {
        Thing other = thing_of_tag(blow->tag);
        if (other.type == THING_BUMPER)
            meet_bumper(spec, arena, self, &arena_pieces(spec, PIECE_BUMPER)[other.index],
                        blow->normal);
        else
            exchange(spec, arena, self, other, blow->normal);
    }
}

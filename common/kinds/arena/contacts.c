#include "common/kinds/arena/contacts.h"

#include "common/motion/units.h"

/* A body that meets something more gently than this does not bounce, so that it comes to rest. */
static const double SLOWEST_BOUNCE = 1;

/* How far up the normals of a wall, and of what can be stood on, face. */
static const double NEARLY_UPRIGHT = 0.1, NEARLY_LEVEL = 0.7;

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

/* How a push in some direction at a point would turn it. Only crates turn. */
static double lever(const ArenaSpec *spec, const Arena *arena, Thing thing, Vec3 direction,
                    Vec3 point) {
    if (!thing_is_crate(spec, thing)) return 0;
    return vec_cross(vec_sub(point, arena->bodies[thing.index].position), direction).y;
}

static double inertia_of(const Piece *crate) {
    return crate->mass * crate_gyration(crate) * crate_gyration(crate);
}

void body_push(const ArenaSpec *spec, Arena *arena, uint32_t index, Vec3 impulse, Vec3 point) {
    const Piece *piece = &arena_pieces(spec, PIECE_BODY)[index];
    Thing thing = {THING_BODY, index};
    change_velocity(spec, arena, thing, vec_scale(impulse, 1 / piece->mass));
    if (!piece->is_crate) return;
    double *spin = &arena->bodies[index].spin;
    *spin = clamped(*spin + lever(spec, arena, thing, impulse, point) / inertia_of(piece) /
                                RADIANS_PER_DEGREE,
                    -FASTEST_SPIN, FASTEST_SPIN);
}

/* Along the contact's normal, at its point. */
static double speed_at(const ArenaSpec *spec, const Arena *arena, Thing thing, Contact contact) {
    double spin =
        thing.type == THING_BODY ? arena->bodies[thing.index].spin * RADIANS_PER_DEGREE : 0;
    return vec_dot(velocity_of(arena, thing), contact.normal) +
           spin * lever(spec, arena, thing, contact.normal, contact.point);
}

/* No body moves an instant mover, and nothing at all a kinematic walker. */
static double players_inverse_mass(const ArenaSpec *spec, const Arena *arena, Thing other) {
    if (spec->controller == CONTROLLER_WALKER) return 0;
    if (other.type == THING_PLAYER) return 1;
    return spec->controller == CONTROLLER_INSTANT ? 0 : 1 / arena->values.mass;
}

/* How much a unit impulse from `other` changes its speed at the contact. */
static double give(const ArenaSpec *spec, const Arena *arena, Thing thing, Thing other,
                   Contact contact) {
    if (thing.type == THING_PLAYER) {
        /* A mover that keeps its height takes only the level part of a blow. */
        double freedom =
            controller_walks(spec->controller) ? 1 : 1 - contact.normal.y * contact.normal.y;
        return players_inverse_mass(spec, arena, other) * freedom;
    }
    const Piece *piece = &arena_pieces(spec, PIECE_BODY)[thing.index];
    double arm = lever(spec, arena, thing, contact.normal, contact.point);
    return 1 / piece->mass + (piece->is_crate ? arm * arm / inertia_of(piece) : 0);
}

static void push(const ArenaSpec *spec, Arena *arena, Thing thing, Thing other, Contact contact,
                 double impulse) {
    if (thing.type == THING_BODY)
        body_push(spec, arena, thing.index, vec_scale(contact.normal, impulse), contact.point);
    else
        change_velocity(
            spec, arena, thing,
            vec_scale(contact.normal, impulse * players_inverse_mass(spec, arena, other)));
}

static double body_bounciness(const ArenaSpec *spec, Thing thing, double closing) {
    if (thing.type != THING_BODY) return spec->controller == CONTROLLER_RIGID_WALKER ? 0 : 1;
    return closing < SLOWEST_BOUNCE ? 0 : arena_pieces(spec, PIECE_BODY)[thing.index].bounciness;
}

static void exchange(const ArenaSpec *spec, Arena *arena, Thing self, Thing other,
                     Contact contact) {
    double closing = speed_at(spec, arena, other, contact) - speed_at(spec, arena, self, contact);
    double both_give =
        give(spec, arena, self, other, contact) + give(spec, arena, other, self, contact);
    if (closing <= 0 || both_give <= 0) return;
    double bounciness =
        self.type == THING_PLAYER && other.type == THING_PLAYER
            ? arena->values.bounciness
            : lesser(body_bounciness(spec, self, closing), body_bounciness(spec, other, closing));
    double impulse = closing * (1 + bounciness) / both_give;
    push(spec, arena, self, other, contact, impulse);
    push(spec, arena, other, self, contact, -impulse);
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

/* A wall that stops one corner of a crate turns it. */
static void turn_against(const ArenaSpec *spec, Arena *arena, Thing crate, Contact wall) {
    double closing = -speed_at(spec, arena, crate, wall);
    if (closing > 0)
        push(spec, arena, crate, crate, wall, closing / give(spec, arena, crate, crate, wall));
}

static void meet_walls(const ArenaSpec *spec, Arena *arena, Thing self, const Contacts *walls) {
    if (self.type == THING_PLAYER) {
        mover_meet_walls(&arena->players[self.index].mover, spec->controller, &arena->values,
                         walls->items, walls->count);
        return;
    }
    Contacts stops = {0};
    for (const Contact *wall = walls->items; wall < walls->items + walls->count; wall++) {
        if (thing_is_crate(spec, self) && fabs(wall->normal.y) < NEARLY_UPRIGHT)
            turn_against(spec, arena, self, *wall);
        else
            stops.items[stops.count++] = *wall;
    }
    Vec3 *velocity = &arena->bodies[self.index].velocity;
    double closing = vec_distance(*velocity, along_surfaces(stops.items, stops.count, *velocity));
    *velocity = bounce(stops.items, stops.count, *velocity, body_bounciness(spec, self, closing));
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

/* Weight is not passed down, so that what is stood on, or stacked on, can stay asleep. */
static bool stands_on(const ArenaSpec *spec, Thing self, Contact contact) {
    Thing other = thing_of_tag(contact.tag);
    return contact.normal.y >= NEARLY_LEVEL && other.type != THING_BUMPER &&
           (self.type == THING_PLAYER || thing_is_crate(spec, self) || thing_is_crate(spec, other));
}

void contacts_resolve(const ArenaSpec *spec, Arena *arena, Thing self, const Contact *contacts,
                      size_t count) {
    if (count == 0) return;
    Contacts walls = {0}, blows = {0};
    for (const Contact *contact = contacts; contact < contacts + count; contact++) {
        ThingType type = thing_of_tag(contact->tag).type;
        bool is_wall = type == THING_FIXED || type == THING_DOOR ||
                       stands_on(spec, self, *contact) || settles_on(arena, self, *contact, &walls);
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
            exchange(spec, arena, self, other, *blow);
    }
}

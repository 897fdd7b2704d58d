#include "common/kinds/arena/contacts.h"

#include "common/math/units.h"

/* A body does not bounce from a slower impact than this, so that it comes to rest. */
static const double MIN_BOUNCE_SPEED = 1;

/* Limits on a normal's y: a wall's is below the first, and the ground's is at least the second. */
static const double NEARLY_UPRIGHT = 0.1, NEARLY_LEVEL = 0.7;

/* Includes any push that is still queued, so that one contact is not resolved twice. */
static Vec3 velocity_of(const ArenaState *arena, Entity entity) {
    if (entity.type == ENTITY_BODY) return arena->bodies[entity.index].velocity;
    const Mover *mover = &arena->players[entity.index].mover;
    return vec_add(mover->velocity, mover->queued_push);
}

static void change_velocity(const ArenaSpec *spec, ArenaState *arena, Entity entity, Vec3 change) {
    if (entity.type == ENTITY_PLAYER) {
        mover_knock_back(&arena->players[entity.index].mover, spec->controller, change);
        return;
    }
    Body *body = &arena->bodies[entity.index];
    body->velocity = vec_limit(vec_add(body->velocity, change), SPEED_LIMIT);
    body->is_asleep = false;
}

/* Returns the torque about Y of a unit push at a point. Only crates rotate. */
static double lever_arm(const ArenaSpec *spec, const ArenaState *arena, Entity entity,
                        Vec3 direction, Vec3 point) {
    if (!entity_is_crate(spec, entity)) return 0;
    return vec_cross(vec_sub(point, arena->bodies[entity.index].position), direction).y;
}

static double inertia_of(const Piece *crate) {
    return crate->mass * crate_gyration_radius(crate) * crate_gyration_radius(crate);
}

void body_push(const ArenaSpec *spec, ArenaState *arena, uint32_t index, Vec3 impulse, Vec3 point) {
    const Piece *piece = &arena_pieces(spec, PIECE_BODY)[index];
    Entity entity = {ENTITY_BODY, index};
    change_velocity(spec, arena, entity, vec_scale(impulse, 1 / piece->mass));
    if (!piece->is_crate) return;
    double *spin = &arena->bodies[index].spin;
    *spin = clamp(*spin + lever_arm(spec, arena, entity, impulse, point) / inertia_of(piece) /
                              RADIANS_PER_DEGREE,
                  -MAX_BODY_SPIN, MAX_BODY_SPIN);
}

/* Returns the speed of the contact point along the contact's normal. */
static double speed_at(const ArenaSpec *spec, const ArenaState *arena, Entity entity,
                       Contact contact) {
    double spin =
        entity.type == ENTITY_BODY ? arena->bodies[entity.index].spin * RADIANS_PER_DEGREE : 0;
    return vec_dot(velocity_of(arena, entity), contact.normal) +
           spin * lever_arm(spec, arena, entity, contact.normal, contact.point);
}

/* Bodies cannot push an instant mover, and nothing can push a kinematic walker. */
static double players_inverse_mass(const ArenaSpec *spec, const ArenaState *arena, Entity other) {
    if (spec->controller == CONTROLLER_WALKER) return 0;
    if (other.type == ENTITY_PLAYER) return 1;
    return spec->controller == CONTROLLER_INSTANT ? 0 : 1 / arena->values.mass;
}

/* Returns how much a unit impulse from `other` changes the entity's speed at the contact. */
static double inverse_mass_at(const ArenaSpec *spec, const ArenaState *arena, Entity entity,
                              Entity other, Contact contact) {
    if (entity.type == ENTITY_PLAYER) {
        /* A mover that keeps its height takes only the horizontal part of an impulse. */
        double freedom =
            controller_walks(spec->controller) ? 1 : 1 - contact.normal.y * contact.normal.y;
        return players_inverse_mass(spec, arena, other) * freedom;
    }
    const Piece *piece = &arena_pieces(spec, PIECE_BODY)[entity.index];
    double arm = lever_arm(spec, arena, entity, contact.normal, contact.point);
    return 1 / piece->mass + (piece->is_crate ? arm * arm / inertia_of(piece) : 0);
}

static void push(const ArenaSpec *spec, ArenaState *arena, Entity entity, Entity other,
                 Contact contact, double impulse) {
    if (entity.type == ENTITY_BODY)
        body_push(spec, arena, entity.index, vec_scale(contact.normal, impulse), contact.point);
    else
        change_velocity(
            spec, arena, entity,
            vec_scale(contact.normal, impulse * players_inverse_mass(spec, arena, other)));
}

static double body_bounciness(const ArenaSpec *spec, Entity entity, double closing) {
    if (entity.type != ENTITY_BODY) return spec->controller == CONTROLLER_RIGID_WALKER ? 0 : 1;
    return closing < MIN_BOUNCE_SPEED ? 0 : arena_pieces(spec, PIECE_BODY)[entity.index].bounciness;
}

static void exchange_impulse(const ArenaSpec *spec, ArenaState *arena, Entity self, Entity other,
                             Contact contact) {
    double closing = speed_at(spec, arena, other, contact) - speed_at(spec, arena, self, contact);
    double inverse_masses = inverse_mass_at(spec, arena, self, other, contact) +
                            inverse_mass_at(spec, arena, other, self, contact);
    if (closing <= 0 || inverse_masses <= 0) return;
    double bounciness =
        self.type == ENTITY_PLAYER && other.type == ENTITY_PLAYER
            ? arena->values.bounciness
            : min_real(body_bounciness(spec, self, closing), body_bounciness(spec, other, closing));
    double impulse = closing * (1 + bounciness) / inverse_masses;
    push(spec, arena, self, other, contact, impulse);
    push(spec, arena, other, self, contact, -impulse);
}

static void hit_bumper(const ArenaSpec *spec, ArenaState *arena, Entity self, const Piece *bumper,
                       Vec3 normal) {
    Vec3 swing =
        vec_sub(piece_position(bumper, arena->tick), piece_position(bumper, arena->tick - 1.0));
    double wanted = bumper->knock + max_real(0, vec_dot(swing, normal) / TICK_SECONDS);
    double shortfall = wanted - vec_dot(velocity_of(arena, self), normal);
    if (shortfall > 0) change_velocity(spec, arena, self, vec_scale(normal, shortfall));
}

typedef struct {
    Contact items[MAX_CONTACTS];
    size_t count;
} Contacts;

/* A wall that stops one corner of a crate rotates the crate. */
static void rotate_against(const ArenaSpec *spec, ArenaState *arena, Entity crate, Contact wall) {
    double closing = -speed_at(spec, arena, crate, wall);
    if (closing > 0)
        push(spec, arena, crate, crate, wall,
             closing / inverse_mass_at(spec, arena, crate, crate, wall));
}

static void hit_walls(const ArenaSpec *spec, ArenaState *arena, Entity self,
                      const Contacts *walls) {
    if (self.type == ENTITY_PLAYER) {
        mover_hit_walls(&arena->players[self.index].mover, spec->controller, &arena->values,
                        walls->items, walls->count);
        return;
    }
    Contacts stops = {0};
    for (const Contact *wall = walls->items; wall < walls->items + walls->count; wall++) {
        if (entity_is_crate(spec, self) && fabs(wall->normal.y) < NEARLY_UPRIGHT)
            rotate_against(spec, arena, self, *wall);
        else
            stops.items[stops.count++] = *wall;
    }
    Vec3 *velocity = &arena->bodies[self.index].velocity;
    double closing = vec_distance(*velocity, clip_to_contacts(stops.items, stops.count, *velocity));
    *velocity = bounce(stops.items, stops.count, *velocity, body_bounciness(spec, self, closing));
}

/* A body that rests on another treats it as a wall; otherwise no heap would ever come to rest.
 * `walls` are the walls that the body has hit so far in this tick. */
static bool settles_on(const ArenaState *arena, Entity self, Contact contact,
                       const Contacts *walls) {
    Entity other = entity_of_tag(contact.tag);
    if (self.type != ENTITY_BODY || other.type == ENTITY_BUMPER) return false;
    const Body *body = &arena->bodies[self.index];
    Vec3 velocity = clip_to_contacts(walls->items, walls->count, body->velocity);
    if (-vec_dot(velocity, contact.normal) >= MIN_BOUNCE_SPEED) return false;
    if (body->ticks_blocked == MAX_TICKS_BLOCKED) return true;
    return velocity.y < 0 && contact.normal.y > 0 &&
           (other.type == ENTITY_PLAYER || arena->bodies[other.index].is_grounded);
}

/* A body acts as a wall for whatever stands or is stacked on it, so that it can stay asleep. */
static bool stands_on(const ArenaSpec *spec, Entity self, Contact contact) {
    Entity other = entity_of_tag(contact.tag);
    return contact.normal.y >= NEARLY_LEVEL && other.type != ENTITY_BUMPER &&
           (self.type == ENTITY_PLAYER || entity_is_crate(spec, self) ||
            entity_is_crate(spec, other));
}

void contacts_resolve(const ArenaSpec *spec, ArenaState *arena, Entity self,
                      const Contact *contacts, size_t count) {
    if (count == 0) return;
    Contacts walls = {0}, impacts = {0};
    for (const Contact *contact = contacts; contact < contacts + count; contact++) {
        EntityType type = entity_of_tag(contact->tag).type;
        bool is_wall = type == ENTITY_FIXED || type == ENTITY_DOOR ||
                       stands_on(spec, self, *contact) || settles_on(arena, self, *contact, &walls);
        Contacts *list = is_wall ? &walls : &impacts;
        list->items[list->count++] = *contact;
    }
    hit_walls(spec, arena, self, &walls);
    for (const Contact *impact = impacts.items; impact < impacts.items + impacts.count; impact++) {
        Entity other = entity_of_tag(impact->tag);
        if (other.type == ENTITY_BUMPER)
            hit_bumper(spec, arena, self, &arena_pieces(spec, PIECE_BUMPER)[other.index],
                       impact->normal);
        else
            exchange_impulse(spec, arena, self, other, *impact);
    }
}

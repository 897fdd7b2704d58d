#include "common/motion/walker.h"

#include "common/math/units.h"

static const double EPSILON = 1e-9;
/* Contact heights are not exact, and a step of exactly the step height should be climbed. */
static const double STEP_TOLERANCE = 1e-4;
/* The sine of the steepest crease that holds a walker wedged in it: about 15 degrees. */
static const double MAX_CREASE_SINE = 0.26;
/* A surface whose normal points further down than this is a ceiling. */
static const double MIN_OVERHANG = 0.1;
/* How far sideways a step down may move it: enough to round the edge of an ordinary step. */
static const double MAX_SIDESTEP = 0.05;
static const double MIN_STEP_GAIN = 1e-6, SHORT_STEP = 0.1;

typedef struct {
    Vec3 normal;   /* of the surface, not of its edge */
    double height; /* of the contact point */
} GroundContact;

typedef struct {
    double min_normal_y; /* the cosine of the steepest slope that can be stood on */
    double step_height;  /* an edge further above the foot than this cannot be stood on */
} GroundLimits;

/* Returns whether the walker can stand at a contact. Its round foot meets the edge of a step at a
 * steep angle, but it can stand there as if on top of the step. */
static bool ground_at_contact(const ColliderSet *nearby, Capsule walker, Contact contact,
                              GroundLimits limits, GroundContact *ground) {
    if (contact.normal.y <= 0) return false;
    Collider obstacle = collider_set_at(nearby, contact.collider);
    double above_foot = walker.radius * (1 - contact.normal.y);
    *ground = (GroundContact){obstacle.is_box ? box_most_upward_face(&obstacle.box, contact.normal)
                                              : contact.normal,
                              walker.foot.y + above_foot};
    if (contact.normal.y >= limits.min_normal_y - EPSILON) return true;
    return ground->normal.y >= limits.min_normal_y - EPSILON &&
           above_foot <= limits.step_height + STEP_TOLERANCE;
}

/* Lowers the walker by at most `depth`, sliding off what it cannot stand on. Returns true if it
 * stopped on ground. */
static bool ground_find_below(const ColliderSet *nearby, Capsule walker, double depth,
                              GroundLimits limits, Slide *fall, GroundContact *ground) {
    Vec3 move = vec(0, -depth, 0);
    *fall = (Slide){.foot = walker.foot};
    while (slide_advance(nearby, capsule_collider(walker, 0), fall, move)) {
        walker.foot = fall->foot;
        Contact contact = fall->contacts[fall->contact_count - 1];
        if (ground_at_contact(nearby, walker, contact, limits, ground)) return true;
        move = slide_next_move(fall);
        /* A walker that is wedged between two steep slopes would otherwise fall for ever. */
        *ground = (GroundContact){VEC_UP, walker.foot.y};
        if (fall->contact_count > 1 && -move.y < MAX_CREASE_SINE * vec_length(move) + EPSILON)
            return true;
    }
    return false;
}

/* One tick's move, while it is being worked out. */
typedef struct {
    const ColliderSet *nearby;
    GroundLimits limits;
    Capsule shape;
    bool is_grounded;
    GroundContact ground;
    WalkerStep result;
} Walk;

static GroundLimits ground_limits(const MoverParams *params) {
    return (GroundLimits){cos_deg(params->slope_limit), params->step_height};
}

static double target_speed(const Mover *mover, const MoverParams *params) {
    return mover->input.run ? params->run_speed : params->walk_speed;
}

double walker_query_radius(const Mover *mover, const MoverParams *params) {
    double horizontal =
        (target_speed(mover, params) + vec_length(vec_add(mover->knockback, mover->queued_push))) *
        TICK_SECONDS;
    double fall = fabs(mover->vertical_speed) + GRAVITY * params->gravity_scale * TICK_SECONDS;
    double vertical =
        max_real(fall, max_real(params->jump_speed, params->stick_speed)) * TICK_SECONDS;
    /* The walker keeps its horizontal speed on a slope, which makes the move longer. */
    return horizontal / cos_deg(params->slope_limit) + vertical + params->step_height +
           params->skin + fabs(params->height - mover->height);
}

void walker_limit_speeds(MoverParams *params) {
    const double slow = 2;
    double *speeds[] = {&params->walk_speed, &params->run_speed, &params->jump_speed,
                        &params->stick_speed};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) *speeds[i] = min_real(*speeds[i], slow);
}

static void record_contact(Walk *walk, Contact contact) {
    WalkerStep *result = &walk->result;
    result->flags |= contact.normal.y < -MIN_OVERHANG ? TOUCH_ABOVE : TOUCH_SIDES;
    for (size_t i = 0; i < result->contact_count; i++)
        if (result->contacts[i].tag == contact.tag) return;
    if (result->contact_count < MAX_CONTACTS) result->contacts[result->contact_count++] = contact;
}

/* Follows walkable ground, and treats anything steeper as a wall. Returns true if it hit a wall. */
static bool move_horizontally(Walk *walk, Vec3 move) {
    Slide path = {.foot = walk->shape.foot};
    bool was_blocked = false;
    while (slide_advance(walk->nearby, capsule_collider(walk->shape, 0), &path, move)) {
        walk->shape.foot = path.foot;
        Contact *contact = &path.contacts[path.contact_count - 1];
        GroundContact ground;
        if (!ground_at_contact(walk->nearby, walk->shape, *contact, walk->limits, &ground))
            record_contact(walk, *contact);
        if (contact->normal.y > 0 && contact->normal.y >= walk->limits.min_normal_y - EPSILON) {
            /* Go straight up the slope, without swerving to the side. */
            path.remaining.y =
                -vec_dot(vec_xz(path.remaining), contact->normal) / contact->normal.y;
        } else {
            was_blocked = true;
            if (contact->normal.y > 0) contact->normal = vec_normalize(vec_xz(contact->normal));
        }
        move = slide_next_move(&path);
    }
    walk->shape.foot = path.foot;
    return was_blocked;
}

static void move_up(Walk *walk, double height) {
    Slide path = slide(walk->nearby, walk->shape, vec(0, height, 0), SLIDE_FREELY);
    walk->shape.foot = path.foot;
    for (size_t i = 0; i < path.contact_count; i++) record_contact(walk, path.contacts[i]);
}

/* Moves the walker down only if there is ground within `depth`. */
static bool snap_to_ground(Walk *walk, double depth) {
    Slide fall;
    walk->is_grounded =
        ground_find_below(walk->nearby, walk->shape, depth, walk->limits, &fall, &walk->ground);
    if (walk->is_grounded) walk->shape.foot = fall.foot;
    return walk->is_grounded;
}

/* Ignores ground that the walker could reach only by sliding far sideways. It falls to that. */
static bool step_down(Walk *walk, double depth) {
    Vec3 from = walk->shape.foot;
    if (snap_to_ground(walk, depth) &&
        vec_length(vec_xz(vec_sub(walk->shape.foot, from))) > MAX_SIDESTEP) {
        walk->shape.foot = from;
        walk->is_grounded = false;
    }
    return walk->is_grounded;
}

/* Tries moving up, across and down. The result replaces `blocked` if it gets further, and ends on
 * ground that is at most one step higher. */
static bool try_step(Walk *blocked, Walk start, Vec3 move, double from_height, double depth) {
    Walk step = start;
    Slide raised = {.foot = start.shape.foot};
    /* Move straight up, because sliding along a ceiling would add to the walker's speed. */
    slide_advance(step.nearby, capsule_collider(step.shape, 0), &raised,
                  vec(0, step.limits.step_height, 0));
    step.shape.foot = raised.foot;
    double lift = step.shape.foot.y - start.shape.foot.y;
    move_horizontally(&step, move);
    if (!step_down(&step, lift + depth)) return false;
    double gain = vec_dot(vec_sub(step.shape.foot, blocked->shape.foot), vec_normalize(move));
    if (gain <= MIN_STEP_GAIN ||
        step.ground.height - from_height > step.limits.step_height + STEP_TOLERANCE)
        return false;
    *blocked = step;
    return true;
}

/* A long move can span two stairs and fail, where a short move would climb the first. */
static void step_up(Walk *blocked, Walk start, Vec3 move, double from_height, double depth) {
    if (try_step(blocked, start, move, from_height, depth) ||
        vec_length(move) <= SHORT_STEP + EPSILON)
        return;
    double left = vec_length(move) - vec_distance(blocked->shape.foot, start.shape.foot);
    if (left > MIN_STEP_GAIN)
        try_step(blocked, *blocked, vec_limit(move, min_real(left, SHORT_STEP)), from_height,
                 depth);
}

static void move_on_ground(Walk *walk, const Mover *mover, const MoverParams *params, Vec3 move) {
    /* The walker steps down as far as it can step up, unless stick_speed is 0. */
    double depth =
        params->stick_speed * TICK_SECONDS + (params->stick_speed > 0 ? params->step_height : 0);
    depth = max_real(depth, max_real(params->skin, MIN_STEP_GAIN));
    Walk start = *walk;
    if (move_horizontally(walk, move)) step_up(walk, start, move, mover->ground_height, depth);
    if (!walk->is_grounded) step_down(walk, depth);
}

static void move_in_air(Walk *walk, Mover *mover, const MoverParams *params, Vec3 move) {
    double rise = mover->vertical_speed * TICK_SECONDS;
    if (rise > 0) {
        move_up(walk, rise);
        if (walk->result.flags & TOUCH_ABOVE) mover->vertical_speed = 0;
    }
    move_horizontally(walk, move);
    if (rise > 0 || step_down(walk, params->skin - rise)) return;
    Slide fall;
    walk->is_grounded =
        ground_find_below(walk->nearby, walk->shape, -rise, walk->limits, &fall, &walk->ground);
    walk->shape.foot = fall.foot;
}

static void store_position(Mover *mover, const Walk *walk) {
    mover->position = walk->shape.foot;
    mover->is_airborne = !walk->is_grounded;
    mover->ground_normal = walk->is_grounded ? walk->ground.normal : VEC_ZERO;
    mover->ground_height = walk->is_grounded ? walk->ground.height : 0;
}

static Vec3 horizontal_velocity(Mover *mover, const MoverParams *params) {
    Vec3 wished = vec_xz(mover_wish_direction(mover->input, mover->ground_normal));
    mover->knockback =
        vec_xz(vec_limit(vec_add(mover->knockback, mover->queued_push), SPEED_LIMIT));
    mover->knockback = vec_move_toward(mover->knockback, VEC_ZERO, params->friction * TICK_SECONDS);
    mover->queued_push = VEC_ZERO;
    return vec_mul_add(mover->knockback, wished, target_speed(mover, params));
}

WalkerStep walker_step(Mover *mover, const MoverParams *params, const ColliderSet *nearby) {
    if (nearby->overflowed) {
        /* Stop. A slower walker queries a smaller region, whose colliders may fit in the set. */
        mover->velocity = mover->knockback = mover->queued_push = VEC_ZERO;
        mover->vertical_speed = 0;
        return (WalkerStep){0};
    }
    mover_fit_height(mover, params, nearby);
    Walk walk = {nearby, ground_limits(params), .shape = mover_capsule(mover)};
    Vec3 from = mover->position, horizontal = horizontal_velocity(mover, params),
         move = vec_scale(horizontal, TICK_SECONDS);
    if (mover->is_airborne)
        mover->vertical_speed = max_real(
            mover->vertical_speed - GRAVITY * params->gravity_scale * TICK_SECONDS, -SPEED_LIMIT);
    else
        mover->vertical_speed = mover->input.jump ? params->jump_speed : 0;
    if (mover->is_airborne || mover->vertical_speed > 0)
        move_in_air(&walk, mover, params, move);
    else
        move_on_ground(&walk, mover, params, move);

    if (walk.is_grounded) mover->vertical_speed = 0;
    /* Discard rounding errors, so that a walker that stands still keeps its exact position. */
    if (walk.is_grounded && vec_distance(walk.shape.foot, from) < EPSILON) walk.shape.foot = from;
    if (walk.is_grounded && fabs(walk.shape.foot.y - from.y) < EPSILON) walk.shape.foot.y = from.y;
    store_position(mover, &walk);
    mover->velocity =
        vec_limit(vec_scale(vec_sub(mover->position, from), TICKS_PER_SECOND), SPEED_LIMIT);
    mover->knockback =
        vec_xz(clip_to_contacts(walk.result.contacts, walk.result.contact_count, mover->knockback));
    walk.result.flags |= walk.is_grounded ? TOUCH_BELOW : 0;
    walk.result.push = vec_scale(horizontal, params->push_mass);
    return walk.result;
}

void walker_find_ground(Mover *mover, const MoverParams *params, const ColliderSet *nearby) {
    Walk walk = {nearby, ground_limits(params), .shape = mover_capsule(mover)};
    snap_to_ground(&walk, max_real(params->skin, MIN_STEP_GAIN));
    walk.shape.foot = mover->position;
    store_position(mover, &walk);
}

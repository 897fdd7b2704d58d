#include "common/motion/walker.h"

#include "common/math/units.h"
#include "common/motion/ground.h"

/* A surface that faces further down than this is a ceiling. */
static const double MIN_OVERHANG = 0.1;
/* Enough to round the edge of a step of the usual height. */
static const double MAX_SIDESTEP = 0.05;
static const double ROUNDING = 1e-9, WORTH_A_STEP = 1e-6, SHORT_STEP = 0.1;

/* One tick's move, as far as it has got. */
typedef struct {
    const ColliderSet *nearby;
    GroundLimits stance;
    Capsule shape;
    bool is_grounded;
    GroundContact footing;
    WalkerStep stride;
} Walk;

static GroundLimits stance_of(const MoverParams *values) {
    return (GroundLimits){cos_deg(values->slope_limit), values->step_height};
}

static double top_speed(const Mover *mover, const MoverParams *values) {
    return mover->input.run ? values->run_speed : values->walk_speed;
}

double walker_query_radius(const Mover *mover, const MoverParams *values) {
    double across =
        (top_speed(mover, values) + vec_length(vec_add(mover->knockback, mover->queued_push))) *
        TICK_SECONDS;
    double fall = fabs(mover->vertical_speed) + GRAVITY * values->gravity_scale * TICK_SECONDS;
    double upright =
        max_real(fall, max_real(values->jump_speed, values->stick_speed)) * TICK_SECONDS;
    /* It keeps its way across as it goes up a slope. */
    return across / cos_deg(values->slope_limit) + upright + values->step_height + values->skin +
           fabs(values->height - mover->height);
}

void walker_limit_speeds(MoverParams *values) {
    const double slow = 2;
    double *speeds[] = {&values->walk_speed, &values->run_speed, &values->jump_speed,
                        &values->stick_speed};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) *speeds[i] = min_real(*speeds[i], slow);
}

static void note_touch(Walk *walk, Contact contact) {
    WalkerStep *stride = &walk->stride;
    stride->flags |= contact.normal.y < -MIN_OVERHANG ? TOUCH_ABOVE : TOUCH_SIDES;
    for (size_t i = 0; i < stride->contact_count; i++)
        if (stride->contacts[i].tag == contact.tag) return;
    if (stride->contact_count < MAX_CONTACTS) stride->contacts[stride->contact_count++] = contact;
}

/* Follows ground that can be walked on, and meets anything steeper as a wall. Gives true if one
 * was in the way. */
static bool go_across(Walk *walk, Vec3 move) {
    Slide path = {.foot = walk->shape.foot};
    bool was_blocked = false;
    while (slide_advance(walk->nearby, capsule_collider(walk->shape, 0), &path, move)) {
        walk->shape.foot = path.foot;
        Contact *contact = &path.contacts[path.contact_count - 1];
        GroundContact footing;
        if (!ground_at_contact(walk->nearby, walk->shape, *contact, walk->stance, &footing))
            note_touch(walk, *contact);
        if (contact->normal.y > 0 && contact->normal.y >= walk->stance.min_normal_y - ROUNDING) {
            /* Up the slope, with no swerve to the side. */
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

static void go_up(Walk *walk, double height) {
    Slide path = slide(walk->nearby, walk->shape, vec(0, height, 0), SLIDE_FREELY);
    walk->shape.foot = path.foot;
    for (size_t i = 0; i < path.contact_count; i++) note_touch(walk, path.contacts[i]);
}

/* It moves only if it finds a footing within the depth. */
static bool find_footing(Walk *walk, double depth) {
    Slide fall;
    walk->is_grounded =
        ground_find_below(walk->nearby, walk->shape, depth, walk->stance, &fall, &walk->footing);
    if (walk->is_grounded) walk->shape.foot = fall.foot;
    return walk->is_grounded;
}

/* Ground that it would have to slide far aside to reach is left for a fall to find. */
static bool step_down(Walk *walk, double depth) {
    Vec3 from = walk->shape.foot;
    if (find_footing(walk, depth) &&
        vec_length(vec_xz(vec_sub(walk->shape.foot, from))) > MAX_SIDESTEP) {
        walk->shape.foot = from;
        walk->is_grounded = false;
    }
    return walk->is_grounded;
}

/* Up, across and down. It counts if that gets further, onto something no more than a step higher.
 */
static bool try_step(Walk *blocked, Walk start, Vec3 move, double from_height, double depth) {
    Walk step = start;
    Slide raised = {.foot = start.shape.foot};
    /* Straight up: sliding along something overhead would add to its speed. */
    slide_advance(step.nearby, capsule_collider(step.shape, 0), &raised,
                  vec(0, step.stance.step_height, 0));
    step.shape.foot = raised.foot;
    double lift = step.shape.foot.y - start.shape.foot.y;
    go_across(&step, move);
    if (!step_down(&step, lift + depth)) return false;
    double gain = vec_dot(vec_sub(step.shape.foot, blocked->shape.foot), vec_normalize(move));
    if (gain <= WORTH_A_STEP ||
        step.footing.height - from_height > step.stance.step_height + STEP_TOLERANCE)
        return false;
    *blocked = step;
    return true;
}

/* A long move can span two stairs, and then a short one may still take the first. */
static void step_up(Walk *blocked, Walk start, Vec3 move, double from_height, double depth) {
    if (try_step(blocked, start, move, from_height, depth) ||
        vec_length(move) <= SHORT_STEP + ROUNDING)
        return;
    double left = vec_length(move) - vec_distance(blocked->shape.foot, start.shape.foot);
    if (left > WORTH_A_STEP)
        try_step(blocked, *blocked, vec_limit(move, min_real(left, SHORT_STEP)), from_height,
                 depth);
}

static void walk_on_ground(Walk *walk, const Mover *mover, const MoverParams *values, Vec3 move) {
    /* What can be stepped up can be stepped down, unless it is told not to stick at all. */
    double depth =
        values->stick_speed * TICK_SECONDS + (values->stick_speed > 0 ? values->step_height : 0);
    depth = max_real(depth, max_real(values->skin, WORTH_A_STEP));
    Walk start = *walk;
    if (go_across(walk, move)) step_up(walk, start, move, mover->ground_height, depth);
    if (!walk->is_grounded) step_down(walk, depth);
}

static void fly(Walk *walk, Mover *mover, const MoverParams *values, Vec3 move) {
    double rise = mover->vertical_speed * TICK_SECONDS;
    if (rise > 0) {
        go_up(walk, rise);
        if (walk->stride.flags & TOUCH_ABOVE) mover->vertical_speed = 0;
    }
    go_across(walk, move);
    if (rise > 0 || step_down(walk, values->skin - rise)) return;
    Slide fall;
    walk->is_grounded =
        ground_find_below(walk->nearby, walk->shape, -rise, walk->stance, &fall, &walk->footing);
    walk->shape.foot = fall.foot;
}

static void take_footing(Mover *mover, const Walk *walk) {
    mover->position = walk->shape.foot;
    mover->is_airborne = !walk->is_grounded;
    mover->ground_normal = walk->is_grounded ? walk->footing.normal : VEC_ZERO;
    mover->ground_height = walk->is_grounded ? walk->footing.height : 0;
}

static Vec3 velocity_across(Mover *mover, const MoverParams *values) {
    Vec3 wished = vec_xz(mover_wish_direction(mover->input, mover->ground_normal));
    mover->knockback =
        vec_xz(vec_limit(vec_add(mover->knockback, mover->queued_push), SPEED_LIMIT));
    mover->knockback = vec_move_toward(mover->knockback, VEC_ZERO, values->friction * TICK_SECONDS);
    mover->queued_push = VEC_ZERO;
    return vec_mul_add(mover->knockback, wished, top_speed(mover, values));
}

WalkerStep walker_step(Mover *mover, const MoverParams *values, const ColliderSet *nearby) {
    if (nearby->overflowed) {
        /* Slower, it will look less far, and may find few enough things to go on. */
        mover->velocity = mover->knockback = mover->queued_push = VEC_ZERO;
        mover->vertical_speed = 0;
        return (WalkerStep){0};
    }
    mover_fit_height(mover, values, nearby);
    Walk walk = {nearby, stance_of(values), .shape = mover_capsule(mover)};
    Vec3 from = mover->position, across = velocity_across(mover, values),
         move = vec_scale(across, TICK_SECONDS);
    if (mover->is_airborne)
        mover->vertical_speed = max_real(
            mover->vertical_speed - GRAVITY * values->gravity_scale * TICK_SECONDS, -SPEED_LIMIT);
    else
        mover->vertical_speed = mover->input.jump ? values->jump_speed : 0;
    if (mover->is_airborne || mover->vertical_speed > 0)
        fly(&walk, mover, values, move);
    else
        walk_on_ground(&walk, mover, values, move);

    if (walk.is_grounded) mover->vertical_speed = 0;
    /* Standing still, it stays to the bit where it was. */
    if (walk.is_grounded && vec_distance(walk.shape.foot, from) < ROUNDING) walk.shape.foot = from;
    if (walk.is_grounded && fabs(walk.shape.foot.y - from.y) < ROUNDING) walk.shape.foot.y = from.y;
    take_footing(mover, &walk);
    mover->velocity =
        vec_limit(vec_scale(vec_sub(mover->position, from), TICKS_PER_SECOND), SPEED_LIMIT);
    mover->knockback =
        vec_xz(clip_to_contacts(walk.stride.contacts, walk.stride.contact_count, mover->knockback));
    walk.stride.flags |= walk.is_grounded ? TOUCH_BELOW : 0;
    walk.stride.push = vec_scale(across, values->push_mass);
    return walk.stride;
}

void walker_find_ground(Mover *mover, const MoverParams *values, const ColliderSet *nearby) {
    Walk walk = {nearby, stance_of(values), .shape = mover_capsule(mover)};
    find_footing(&walk, max_real(values->skin, WORTH_A_STEP));
    walk.shape.foot = mover->position;
    take_footing(mover, &walk);
}

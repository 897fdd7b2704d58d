#include "common/motion/walker.h"

#include "common/motion/ground.h"
#include "common/motion/units.h"

/* A surface that faces further down than this is a ceiling. */
static const double LEAST_OVERHANG = 0.1;
/* Enough to round the edge of a step of the usual height. */
static const double LONGEST_SIDESTEP = 0.05;
static const double ROUNDING = 1e-9, WORTH_A_STEP = 1e-6, SHORT_STEP = 0.1;

/* One tick's move, as far as it has got. */
typedef struct {
    const Nearby *nearby;
    Stance stance;
    Capsule shape;
    bool is_grounded;
    Footing footing;
    Stride stride;
} Walk;

static Stance stance_of(const MoverValues *values) {
    return (Stance){cosine(values->slope_limit), values->step_height};
}

static double top_speed(const Mover *mover, const MoverValues *values) {
    return mover->held.run ? values->run_speed : values->walk_speed;
}

double walker_reach(const Mover *mover, const MoverValues *values) {
    double across =
        (top_speed(mover, values) + vec_length(vec_add(mover->glide, mover->knock))) * TICK_SECONDS;
    double fall = fabs(mover->fall) + GRAVITY * values->gravity_scale * TICK_SECONDS;
    double upright = greater(fall, greater(values->jump_speed, values->stick_speed)) * TICK_SECONDS;
    /* It keeps its way across as it goes up a slope. */
    return across / cosine(values->slope_limit) + upright + values->step_height + values->skin +
           fabs(values->height - mover->height);
}

void walker_hold_back(MoverValues *values) {
    const double slow = 2;
    double *speeds[] = {&values->walk_speed, &values->run_speed, &values->jump_speed,
                        &values->stick_speed};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) *speeds[i] = lesser(*speeds[i], slow);
}

static void note_touch(Walk *walk, Contact contact) {
    Stride *stride = &walk->stride;
    stride->flags |= contact.normal.y < -LEAST_OVERHANG ? TOUCH_ABOVE : TOUCH_SIDES;
    for (size_t i = 0; i < stride->touch_count; i++)
        if (stride->touches[i].tag == contact.tag) return;
    if (stride->touch_count < MAX_CONTACTS) stride->touches[stride->touch_count++] = contact;
}

/* Follows ground that can be walked on, and meets anything steeper as a wall. Gives true if one
 * was in the way. */
static bool go_across(Walk *walk, Vec3 move) {
    Slide path = {.foot = walk->shape.foot};
    bool was_blocked = false;
    while (slide_advance(walk->nearby, capsule_obstacle(walk->shape, 0), &path, move)) {
        walk->shape.foot = path.foot;
        Contact *contact = &path.contacts[path.contact_count - 1];
        Footing footing;
        if (!footing_at(walk->nearby, walk->shape, *contact, walk->stance, &footing))
            note_touch(walk, *contact);
        if (contact->normal.y > 0 && contact->normal.y >= walk->stance.least_upward - ROUNDING) {
            /* Up the slope, with no swerve to the side. */
            path.wanted.y = -vec_dot(vec_flat(path.wanted), contact->normal) / contact->normal.y;
        } else {
            was_blocked = true;
            if (contact->normal.y > 0) contact->normal = vec_unit(vec_flat(contact->normal));
        }
        move = slide_onward(&path);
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
        footing_below(walk->nearby, walk->shape, depth, walk->stance, &fall, &walk->footing);
    if (walk->is_grounded) walk->shape.foot = fall.foot;
    return walk->is_grounded;
}

/* Ground that it would have to slide far aside to reach is left for a fall to find. */
static bool step_down(Walk *walk, double depth) {
    Vec3 from = walk->shape.foot;
    if (find_footing(walk, depth) &&
        vec_length(vec_flat(vec_sub(walk->shape.foot, from))) > LONGEST_SIDESTEP) {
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
    slide_advance(step.nearby, capsule_obstacle(step.shape, 0), &raised,
                  vec(0, step.stance.step_height, 0));
    step.shape.foot = raised.foot;
    double lift = step.shape.foot.y - start.shape.foot.y;
    go_across(&step, move);
    if (!step_down(&step, lift + depth)) return false;
    double gain = vec_dot(vec_sub(step.shape.foot, blocked->shape.foot), vec_unit(move));
    if (gain <= WORTH_A_STEP ||
        step.footing.height - from_height > step.stance.step_height + STEP_SLACK)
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
        try_step(blocked, *blocked, vec_limit(move, lesser(left, SHORT_STEP)), from_height, depth);
}

static void walk_on_ground(Walk *walk, const Mover *mover, const MoverValues *values, Vec3 move) {
    /* What can be stepped up can be stepped down, unless it is told not to stick at all. */
    double depth =
        values->stick_speed * TICK_SECONDS + (values->stick_speed > 0 ? values->step_height : 0);
    depth = greater(depth, greater(values->skin, WORTH_A_STEP));
    Walk start = *walk;
    if (go_across(walk, move)) step_up(walk, start, move, mover->ground_height, depth);
    if (!walk->is_grounded) step_down(walk, depth);
}

static void fly(Walk *walk, Mover *mover, const MoverValues *values, Vec3 move) {
    double rise = mover->fall * TICK_SECONDS;
    if (rise > 0) {
        go_up(walk, rise);
        if (walk->stride.flags & TOUCH_ABOVE) mover->fall = 0;
    }
    go_across(walk, move);
    if (rise > 0 || step_down(walk, values->skin - rise)) return;
    Slide fall;
    walk->is_grounded =
        footing_below(walk->nearby, walk->shape, -rise, walk->stance, &fall, &walk->footing);
    walk->shape.foot = fall.foot;
}

static void take_footing(Mover *mover, const Walk *walk) {
    mover->position = walk->shape.foot;
    mover->is_airborne = !walk->is_grounded;
    mover->ground = walk->is_grounded ? walk->footing.normal : VEC_ZERO;
    mover->ground_height = walk->is_grounded ? walk->footing.height : 0;
}

static Vec3 velocity_across(Mover *mover, const MoverValues *values) {
    Vec3 wished = vec_flat(mover_wish(mover->held, mover->ground));
    mover->glide = vec_flat(vec_limit(vec_add(mover->glide, mover->knock), TOP_SPEED));
    mover->glide = vec_approach(mover->glide, VEC_ZERO, values->friction * TICK_SECONDS);
    mover->knock = VEC_ZERO;
    return vec_along(mover->glide, wished, top_speed(mover, values));
}

Stride walker_step(Mover *mover, const MoverValues *values, const Nearby *nearby) {
    if (nearby->is_overfull) {
        /* Slower, it will look less far, and may find few enough things to go on. */
        mover->velocity = mover->glide = mover->knock = VEC_ZERO;
        mover->fall = 0;
        return (Stride){0};
    }
    mover_fit_height(mover, values, nearby);
    Walk walk = {nearby, stance_of(values), .shape = mover_shape(mover)};
    Vec3 from = mover->position, across = velocity_across(mover, values),
         move = vec_scale(across, TICK_SECONDS);
    if (mover->is_airborne)
        mover->fall =
            greater(mover->fall - GRAVITY * values->gravity_scale * TICK_SECONDS, -TOP_SPEED);
    else
        mover->fall = mover->held.jump ? values->jump_speed : 0;
    if (mover->is_airborne || mover->fall > 0)
        fly(&walk, mover, values, move);
    else
        walk_on_ground(&walk, mover, values, move);

    if (walk.is_grounded) mover->fall = 0;
    /* Standing still, it stays to the bit where it was. */
    if (walk.is_grounded && vec_distance(walk.shape.foot, from) < ROUNDING) walk.shape.foot = from;
    if (walk.is_grounded && fabs(walk.shape.foot.y - from.y) < ROUNDING) walk.shape.foot.y = from.y;
    take_footing(mover, &walk);
    mover->velocity =
        vec_limit(vec_scale(vec_sub(mover->position, from), TICKS_PER_SECOND), TOP_SPEED);
    mover->glide =
        vec_flat(along_surfaces(walk.stride.touches, walk.stride.touch_count, mover->glide));
    walk.stride.flags |= walk.is_grounded ? TOUCH_BELOW : 0;
    walk.stride.push = vec_scale(across, values->push_mass);
    return walk.stride;
}

void walker_settle(Mover *mover, const MoverValues *values, const Nearby *nearby) {
    Walk walk = {nearby, stance_of(values), .shape = mover_shape(mover)};
    find_footing(&walk, greater(values->skin, WORTH_A_STEP));
    walk.shape.foot = mover->position;
    take_footing(mover, &walk);
}

#include "common/motion/rigid_walker.h"

#include "common/math/curve.h"
#include "common/math/units.h"
#include "common/motion/force.h"

static const double CONTACT_DISTANCE = 1e-6;
/* Slopes up to this tilt are ground, however weak the walker's push is. */
static const double GENTLE_TILT = 45;
/* An edge is a ledge if the walker has room to rest on it at this tilt. */
static const double LEDGE_TILT = 60, LEDGE_CLEARANCE = 0.001;

typedef struct {
    double distance; /* infinite if the probe found no ground */
    Vec3 normal;
    bool is_too_steep; /* to stand on */
} Ground;

static double target_speed(const Mover *mover, const MoverParams *params) {
    double speed = mover->input.z > 0   ? params->forward_speed
                   : mover->input.z < 0 ? params->backward_speed
                                        : params->sideways_speed;
    return mover->input.run ? speed * params->run_factor : speed;
}

static double probe_depth(const MoverParams *params) {
    return max_real(params->ground_check, params->stick_distance) + CONTACT_DISTANCE;
}

double rigid_walker_query_radius(const Mover *mover, const MoverParams *params) {
    return max_real(probe_depth(params), params->height - mover->height);
}

static Ground find_ground(const Mover *mover, const MoverParams *params,
                          const ColliderSet *nearby) {
    Hit hit;
    uint32_t tag;
    double depth = probe_depth(params);
    if (!collider_set_sweep(nearby, mover_capsule(mover), vec(0, -depth, 0), &hit, &tag))
        return (Ground){.distance = INFINITY};
    return (Ground){hit.fraction * depth, hit.normal, false};
}

static double tilt_of(Vec3 normal) {
    return atan2_deg(vec_length(vec_xz(normal)), normal.y);
}

double rigid_walker_slope_factor(const MoverParams *params, double tilt) {
    const CurveKey keys[] = {{params->level_tilt, params->level_factor},
                             {params->steep_tilt, params->steep_factor}};
    return curve_at(keys, COUNT_OF(keys), tilt);
}

/* Returns whether its strongest push, walking or running as it is now, beats gravity on a slope. */
static bool can_walk_up(const Mover *mover, const MoverParams *params, Vec3 normal) {
    double tilt = tilt_of(normal);
    double speed =
        max_real(params->forward_speed, max_real(params->backward_speed, params->sideways_speed));
    double push = speed * (mover->input.run ? params->run_factor : 1) *
                  rigid_walker_slope_factor(params, tilt);
    return tilt <= GENTLE_TILT ||
           push / params->mass > GRAVITY * TICK_SECONDS * vec_length(vec_xz(normal));
}

/* The round foot meets an edge at a steep angle. The edge is a ledge if the face above it can be
 * walked on and has room, which the top of a brick in a leaning wall does not. */
static bool is_on_ledge(const Mover *mover, const MoverParams *params, const ColliderSet *nearby,
                        Vec3 foot, Contact contact) {
    Collider obstacle = collider_set_at(nearby, contact.collider);
    if (!obstacle.is_box ||
        !can_walk_up(mover, params, box_most_upward_face(&obstacle.box, contact.normal)))
        return false;
    if (tilt_of(contact.normal) <= LEDGE_TILT) return true;
    Vec3 outwards = vec_normalize(vec_xz(contact.normal));
    Vec3 resting =
        vec_mul_add(vec_scale(outwards, sin_deg(LEDGE_TILT)), VEC_UP, cos_deg(LEDGE_TILT));
    Capsule shape = mover_capsule(mover);
    shape.foot = vec_mul_add(foot, vec_sub(resting, contact.normal), MOVER_RADIUS);
    Aabb region = capsule_aabb(shape);
    uint32_t index;
    for (size_t cursor = 0; collider_set_next(nearby, &region, &cursor, &index);) {
        Collider other = collider_set_at(nearby, index);
        Separation gap = capsule_separation(&other, shape);
        if (gap.distance < -LEDGE_CLEARANCE && vec_dot(gap.normal, outwards) > sin_deg(LEDGE_TILT))
            return false;
    }
    return true;
}

/* Slides down the faces that are too steep to stand on. Returns the ground that this reaches within
 * ground_check, or else `first`, the first surface below the walker, marked as too steep. */
static Ground find_footing(const Mover *mover, const MoverParams *params, const ColliderSet *nearby,
                           Ground first) {
    if (first.distance > params->ground_check + CONTACT_DISTANCE ||
        can_walk_up(mover, params, first.normal))
        return first;
    Collider shape = capsule_collider(mover_capsule(mover), 0);
    Slide fall = {.foot = mover->position};
    Vec3 move = vec(0, -probe_depth(params), 0);
    while (slide_advance(nearby, shape, &fall, move)) {
        Contact contact = fall.contacts[fall.contact_count - 1];
        double drop = mover->position.y - fall.foot.y;
        if (drop > params->ground_check + CONTACT_DISTANCE) break;
        if (contact.normal.y > 0 && (can_walk_up(mover, params, contact.normal) ||
                                     is_on_ledge(mover, params, nearby, fall.foot, contact)))
            return fall.contact_count == 1 ? first : (Ground){drop, contact.normal, false};
        /* Between two steep faces, it stands on their crease if it could walk up that. */
        Vec3 along = clip_to_contacts(fall.contacts, fall.contact_count, vec(0, -1, 0));
        Vec3 crease_normal = vec_normalize(vec_add(VEC_UP, along));
        if (fall.contact_count > 1 && crease_normal.y > 0 &&
            can_walk_up(mover, params, crease_normal))
            return (Ground){drop, crease_normal, false};
        move = slide_next_move(&fall);
    }
    first.is_too_steep = true;
    return first;
}

static void turn_with_view(Mover *mover, const MoverParams *params) {
    double yaw = input_yaw(mover->input);
    if (!mover->is_airborne || params->air_control != 0)
        mover->velocity = vec_rotate_y(mover->velocity, degrees_between(mover->yaw, yaw));
    mover->yaw = yaw;
}

static void push_by_input(Mover *mover, const MoverParams *params) {
    double target = target_speed(mover, params);
    if ((mover->is_airborne && params->air_control == 0) || vec_length(mover->velocity) >= target)
        return;
    double strength = target * rigid_walker_slope_factor(params, tilt_of(mover->ground_normal));
    force_queue(&mover->queued_push,
                vec_scale(mover_wish_direction(mover->input, mover->ground_normal), strength),
                FORCE_MODE_IMPULSE, params->mass);
}

void rigid_walker_apply_input(Mover *mover, const MoverParams *params, const ColliderSet *nearby,
                              bool has_steep_faces) {
    mover_fit_height(mover, params, nearby);
    turn_with_view(mover, params);
    Ground ground = find_ground(mover, params, nearby);
    if (has_steep_faces) ground = find_footing(mover, params, nearby, ground);
    bool touches = !ground.is_too_steep && ground.distance <= CONTACT_DISTANCE;
    bool was_grounded = !mover->is_airborne;
    bool is_rising = mover->is_jumping && mover->velocity.y > 0;
    mover->is_airborne =
        !touches && (is_rising || ground.is_too_steep || ground.distance > params->ground_check);
    mover->is_jumping &= mover->is_airborne;
    mover->ground_normal = mover->is_airborne ? VEC_ZERO : ground.normal;
    push_by_input(mover, params);

    double drag = mover->is_airborne ? 0 : params->ground_drag;
    if (!mover->is_airborne && mover->input.jump) {
        drag = mover->velocity.y = 0;
        force_queue(&mover->queued_push, vec(0, params->jump_impulse, 0), FORCE_MODE_IMPULSE,
                    params->mass);
        mover->is_jumping = true;
    }
    if (was_grounded && mover->is_airborne && !mover->is_jumping && !ground.is_too_steep &&
        ground.distance <= params->stick_distance && tilt_of(ground.normal) < params->stick_tilt)
        mover->velocity = vec_project_plane(mover->velocity, ground.normal);

    bool sleeps = touches && input_is_idle(mover->input) && vec_is_zero(mover->queued_push) &&
                  vec_length(mover->velocity) < params->sleep_speed;
    mover->velocity =
        sleeps ? VEC_ZERO
               : force_step_velocity(mover->velocity, &mover->queued_push, GRAVITY, drag);
}

void rigid_walker_limit_rise(Mover *mover, double rise_before) {
    if (!mover->is_airborne && !mover->is_jumping) return;
    double edge_rise = sqrt(2 * GRAVITY * MOVER_RADIUS);
    mover->velocity.y = min_real(mover->velocity.y, max_real(rise_before, edge_rise));
}

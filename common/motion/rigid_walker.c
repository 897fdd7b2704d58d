#include "common/motion/rigid_walker.h"

#include "common/math/curve.h"
#include "common/motion/force.h"

static const double CONTACT_DISTANCE = 1e-6;

typedef struct {
    double distance; /* infinite if the probe found no ground */
    Vec3 normal;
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
        return (Ground){INFINITY, VEC_ZERO};
    return (Ground){hit.fraction * depth, hit.normal};
}

static double tilt_of(Vec3 normal) {
    return atan2_deg(vec_length(vec_xz(normal)), normal.y);
}

double rigid_walker_slope_factor(const MoverParams *params, double tilt) {
    const CurveKey keys[] = {{params->level_tilt, params->level_factor},
                             {params->steep_tilt, params->steep_factor}};
    return curve_at(keys, COUNT_OF(keys), tilt);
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

void rigid_walker_apply_input(Mover *mover, const MoverParams *params, const ColliderSet *nearby) {
    mover_fit_height(mover, params, nearby);
    turn_with_view(mover, params);
    Ground ground = find_ground(mover, params, nearby);
    bool touches = ground.distance <= CONTACT_DISTANCE, was_grounded = !mover->is_airborne;
    bool is_rising = mover->is_jumping && mover->velocity.y > 0;
    mover->is_airborne = !touches && (is_rising || ground.distance > params->ground_check);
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
    if (was_grounded && mover->is_airborne && !mover->is_jumping &&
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

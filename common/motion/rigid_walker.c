#include "common/motion/rigid_walker.h"

#include "common/math/curve.h"
#include "common/motion/force.h"

static const double TOUCHING = 1e-6;

typedef struct {
    double distance; /* infinite if there is none within reach */
    Vec3 normal;
} Ground;

static double target_speed(const Mover *mover, const MoverParams *values) {
    double speed = mover->input.z > 0   ? values->forward_speed
                   : mover->input.z < 0 ? values->backward_speed
                                        : values->sideways_speed;
    return mover->input.run ? speed * values->run_factor : speed;
}

static double probe_depth(const MoverParams *values) {
    return max_real(values->ground_check, values->stick_distance) + TOUCHING;
}

double rigid_walker_query_radius(const Mover *mover, const MoverParams *values) {
    return max_real(probe_depth(values), values->height - mover->height);
}

static Ground find_ground(const Mover *mover, const MoverParams *values,
                          const ColliderSet *nearby) {
    Hit hit;
    uint32_t tag;
    double depth = probe_depth(values);
    if (!collider_set_sweep(nearby, mover_capsule(mover), vec(0, -depth, 0), &hit, &tag))
        return (Ground){INFINITY, VEC_ZERO};
    return (Ground){hit.fraction * depth, hit.normal};
}

static double tilt_of(Vec3 normal) {
    return atan2_deg(vec_length(vec_xz(normal)), normal.y);
}

double rigid_walker_slope_factor(const MoverParams *values, double tilt) {
    const CurveKey keys[] = {{values->level_tilt, values->level_factor},
                             {values->steep_tilt, values->steep_factor}};
    return curve_at(keys, COUNT_OF(keys), tilt);
}

static void turn_with_view(Mover *mover, const MoverParams *values) {
    double yaw = input_yaw(mover->input);
    if (!mover->is_airborne || values->air_control != 0)
        mover->velocity = vec_rotate_y(mover->velocity, degrees_between(mover->yaw, yaw));
    mover->yaw = yaw;
}

static void push_by_input(Mover *mover, const MoverParams *values) {
    double target = target_speed(mover, values);
    if ((mover->is_airborne && values->air_control == 0) || vec_length(mover->velocity) >= target)
        return;
    double strength = target * rigid_walker_slope_factor(values, tilt_of(mover->ground_normal));
    force_queue(&mover->queued_push,
                vec_scale(mover_wish_direction(mover->input, mover->ground_normal), strength),
                FORCE_MODE_IMPULSE, values->mass);
}

void rigid_walker_apply_input(Mover *mover, const MoverParams *values, const ColliderSet *nearby) {
    mover_fit_height(mover, values, nearby);
    turn_with_view(mover, values);
    Ground ground = find_ground(mover, values, nearby);
    bool touches = ground.distance <= TOUCHING, was_grounded = !mover->is_airborne;
    bool is_rising = mover->is_jumping && mover->velocity.y > 0;
    mover->is_airborne = !touches && (is_rising || ground.distance > values->ground_check);
    mover->is_jumping &= mover->is_airborne;
    mover->ground_normal = mover->is_airborne ? VEC_ZERO : ground.normal;
    push_by_input(mover, values);

    double drag = mover->is_airborne ? 0 : values->ground_drag;
    if (!mover->is_airborne && mover->input.jump) {
        drag = mover->velocity.y = 0;
        force_queue(&mover->queued_push, vec(0, values->jump_impulse, 0), FORCE_MODE_IMPULSE,
                    values->mass);
        mover->is_jumping = true;
    }
    if (was_grounded && mover->is_airborne && !mover->is_jumping &&
        ground.distance <= values->stick_distance && tilt_of(ground.normal) < values->stick_tilt)
        mover->velocity = vec_project_plane(mover->velocity, ground.normal);

    bool sleeps = touches && input_is_idle(mover->input) && vec_is_zero(mover->queued_push) &&
                  vec_length(mover->velocity) < values->sleep_speed;
    mover->velocity =
        sleeps ? VEC_ZERO
               : force_step_velocity(mover->velocity, &mover->queued_push, GRAVITY, drag);
}

void rigid_walker_limit_rise(Mover *mover, double rise_before) {
    if (!mover->is_airborne && !mover->is_jumping) return;
    double over_an_edge = sqrt(2 * GRAVITY * MOVER_RADIUS);
    mover->velocity.y = min_real(mover->velocity.y, max_real(rise_before, over_an_edge));
}

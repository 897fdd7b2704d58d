#include "common/motion/force.h"

void force_queue(Vec3 *queued, Vec3 amount, ForceMode mode, double mass) {
    double seconds = mode == AS_FORCE || mode == AS_ACCELERATION ? TICK_SECONDS : 1;
    double inertia = mode == AS_FORCE || mode == AS_IMPULSE ? mass : 1;
    *queued = vec_along(*queued, amount, seconds / inertia);
}

Vec3 force_step_velocity(Vec3 velocity, Vec3 *queued, double gravity, double drag) {
    velocity = vec_add(velocity, *queued);
    *queued = VEC_ZERO;
    velocity.y -= gravity * TICK_SECONDS;
    return vec_limit(vec_scale(velocity, greater(0, 1 - drag * TICK_SECONDS)), TOP_SPEED);
}

#include "common/motion/force.h"

void force_queue(Vec3 *queued, Vec3 amount, ForceMode mode, double mass) {
    double seconds = mode == FORCE_MODE_FORCE || mode == FORCE_MODE_ACCELERATION ? TICK_SECONDS : 1;
    double inertia = mode == FORCE_MODE_FORCE || mode == FORCE_MODE_IMPULSE ? mass : 1;
    *queued = vec_mul_add(*queued, amount, seconds / inertia);
}

Vec3 force_step_velocity(Vec3 velocity, Vec3 *queued, double gravity, double drag) {
    velocity = vec_add(velocity, *queued);
    *queued = VEC_ZERO;
    velocity.y -= gravity * TICK_SECONDS;
    return vec_limit(vec_scale(velocity, max_real(0, 1 - drag * TICK_SECONDS)), SPEED_LIMIT);
}

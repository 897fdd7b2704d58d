#include "common/motion/mover.h"

#include "common/motion/units.h"

Capsule mover_shape(const Mover *mover) {
    return (Capsule){mover->position, MOVER_RADIUS, greater(mover->height, 2 * MOVER_RADIUS)};
}

Vec3 mover_wish(Steering steering, Vec3 ground) {
    Vec3 input = steering_direction(steering);
    return vec_scale(vec_unit(vec_project(vec_yawed(input, steering_yaw(steering)), ground)),
                     vec_length(input));
}

void mover_fit_height(Mover *mover, const MoverValues *values, const Nearby *nearby) {
    double growth = values->height - mover->height;
    Hit hit;
    uint32_t tag;
    if (growth > 0 && nearby->is_overfull) return;
    bool is_cramped =
        growth > 0 && nearby_sweep(nearby, mover_shape(mover), vec(0, growth, 0), &hit, &tag);
    mover->height = is_cramped ? mover->height + growth * hit.share : values->height;
}

static void steer_sphere(Mover *mover, const MoverValues *values, Vec3 input) {
    double step = values->max_acceleration * TICK_SECONDS;
    mover->velocity.x = approach(mover->velocity.x, input.x * values->max_speed, step);
    mover->velocity.z = approach(mover->velocity.z, input.z * values->max_speed, step);
}

static Vec3 after_knock_and_friction(Mover *mover, const MoverValues *values, Vec3 velocity) {
    velocity = vec_limit(vec_add(velocity, mover->knock), TOP_SPEED);
    mover->knock = VEC_ZERO;
    return vec_approach(velocity, VEC_ZERO, values->friction * TICK_SECONDS);
}

static void steer_momentum(Mover *mover, const MoverValues *values, Vec3 input) {
    Vec3 velocity = after_knock_and_friction(mover, values, mover->velocity);
    velocity = vec_along(velocity, input, values->acceleration * TICK_SECONDS);
    mover->velocity = vec_limit(velocity, values->max_speed);
}

static void steer_instant(Mover *mover, const MoverValues *values, Vec3 input) {
    mover->glide = after_knock_and_friction(mover, values, mover->glide);
    mover->velocity = vec_limit(vec_along(mover->glide, input, values->speed), TOP_SPEED);
}

void mover_steer(Mover *mover, Controller controller, const MoverValues *values) {
    static void (*const steer[CONTROLLER_COUNT])(Mover *, const MoverValues *, Vec3) = {
        [CONTROLLER_SPHERE] = steer_sphere,
        [CONTROLLER_MOMENTUM] = steer_momentum,
        [CONTROLLER_INSTANT] = steer_instant,
    };
    steer[controller](mover, values, steering_direction(mover->held));
}

void mover_knock(Mover *mover, Controller controller, Vec3 change) {
    bool is_rigid = controller == CONTROLLER_RIGID_WALKER;
    Vec3 *taker = controller == CONTROLLER_SPHERE || is_rigid ? &mover->velocity : &mover->knock;
    *taker = vec_limit(vec_add(*taker, is_rigid ? change : vec_flat(change)), TOP_SPEED);
}

void mover_meet_walls(Mover *mover, Controller controller, const MoverValues *values,
                      const Contact *walls, size_t count) {
    double bounciness = controller == CONTROLLER_SPHERE ? values->bounciness : 0;
    mover->velocity = bounce(walls, count, mover->velocity, bounciness);
    mover->glide = along_surfaces(walls, count, mover->glide);
}

bool mover_is_still(const Mover *mover) {
    return !mover->is_airborne && vec_is_zero(mover->velocity) && vec_is_zero(mover->knock) &&
           vec_is_zero(mover->glide);
}

void mover_stream(Stream *stream, Mover *mover) {
    stream_vector_pair(stream, &mover->position, &mover->velocity, FAR_BEYOND_REACH);
    stream_vector_pair(stream, &mover->knock, &mover->glide, FAR_BEYOND_REACH);
}

void mover_stream_footing(Stream *stream, Mover *mover) {
    stream_flag(stream, &mover->is_airborne);
    stream_flag(stream, &mover->is_jumping);
    stream_vector(stream, &mover->ground, 2);
    double *const numbers[] = {&mover->height, &mover->ground_height, &mover->fall, &mover->yaw};
    stream_reals(stream, numbers, COUNT_OF(numbers), FAR_BEYOND_REACH);
}
